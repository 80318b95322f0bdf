import type { Adoption, AdoptionAnswer } from '../../machines/building/adoption';
import type { Direction } from '../../machines/lift/cabinContext';
import type { Command, PressKind } from '../../machines/protocol/command';
import type { CompartmentSnapshot } from '../../machines/protocol/compartment';
import type { Identity } from '../../machines/protocol/identity';
import type { Subscription } from '../../machines/protocol/messages';
import type { AuditPage, ConsoleOutput, Report } from '../../machines/protocol/reports';
import type { Milestone } from '../../machines/protocol/milestones';
import type { Refusal, Result } from '../../machines/protocol/result';
import type { NearbyLift, ProbedLift, Projecting, Projection } from './projection';
import type { ClientLift } from './clientLift';

/** The commands whose answer has the `id` of what they adopted. */
export type AdoptCommand =
  | { readonly do: 'adopt'; readonly definition: Adoption }
  | Extract<Command, { do: 'adopt' | 'adoptCompartment' }>;

/** Snapshots are worked out when asked for. Pass one `now()` as `at` to read a whole frame at one instant. */
export interface Collection<Snapshot> {
  get(id: string, at?: number): Snapshot | undefined;
  all(at?: number): Snapshot[];
}

/** The client fills in a `local` view itself, so its caller never sees one. */
export type ConsoleResult = Result<Omit<ConsoleOutput, 'local'>>;

export type ConnectionState = 'connected' | 'reconnecting' | 'closed';

export interface ClientEvents extends Record<Milestone, (lift: ClientLift) => void> {
  streamedIn: (lift: ClientLift) => void;
  updated: (lift: ClientLift) => void;
  streamedOut: (lift: ClientLift) => void;
  compartmentStreamedIn: (compartment: CompartmentSnapshot) => void;
  compartmentUpdated: (compartment: CompartmentSnapshot) => void;
  compartmentStreamedOut: (compartment: CompartmentSnapshot) => void;
  connection: (state: ConnectionState, cause?: Refusal) => void;
}

export interface Client {
  readonly identity: Identity;
  readonly buildingName: string;
  readonly connection: ConnectionState;
  readonly lifts: Collection<ClientLift>;
  readonly compartments: Collection<CompartmentSnapshot>;
  /** The estimated server time, in milliseconds. */
  now(): number;
  /** Presses a landing button (`call`) or a cabin button (`goto`). */
  request(lift: string, floor: number, kind?: PressKind): Promise<Result>;
  /** Presses a bank's up or down button. `bucket` defaults to a player's own, and otherwise to 0. */
  hallCall(bank: string, floor: number, direction: Direction, bucket?: number): Promise<Result>;
  toggle(compartment: string): Promise<Result>;
  /** Any command that this identity may give. It never rejects: a lost link is `unavailable`. */
  command(command: AdoptCommand): Promise<Result<AdoptionAnswer>>;
  command(command: Command): Promise<Result>;
  /** Replaces what an operator or viewer follows. Once accepted, it is kept across reconnects. */
  subscribe(subscription: Subscription): Promise<Result>;
  /** Shows lifts on the game's own objects, in place of any earlier projection. */
  project<Body>(projection: Projection<Body>): Projecting;
  /** How each streamed lift stands with the projection. */
  probe(): ProbedLift[];
  /** Lifts within `radius` metres (default 100) of the projection's viewpoint, adopted or not, nearest first. */
  nearby(radius?: number): NearbyLift[];
  /** Runs one console line, and gives the lines or the table to show. */
  exec(line: string): Promise<ConsoleResult>;
  /** For operators: a page of the audit log, newest first. */
  audit(page?: AuditPage): Promise<Result<Report<'audit'>>>;
  /** For operators: where the game says its players are, and how far they see and reach. */
  players(): Promise<Result<Report<'players'>>>;
  /** For operators: the named profiles, used or not. */
  profiles(): Promise<Result<Report<'profiles'>>>;
  /** For operators: the sets of changes that wait for a stop, and the last few that did. */
  changes(): Promise<Result<Report<'changes'>>>;
  /** For operators: the names of the scripts that a lift may run. */
  scripts(): Promise<Result<Report<'scripts'>>>;
  /** Returns the function that stops listening. */
  on<Name extends keyof ClientEvents>(name: Name, listener: ClientEvents[Name]): () => void;
  close(): void;
}
