import type { LiftDefinition } from '../../../../machines/building/building';
import type { HallCall } from '../../../../machines/lift/cabinContext';
import type { Entities } from '../entities';
import type { Entity } from '../entity';
import type { Lift } from '../lift';
import { Bank } from './bank';
import type { BankSettings } from './carChooser';

const bankKey = (name: string, bucket: number): string => `${bucket} ${name}`;

/** Keeps each lift in its bank, and has a bank look at its calls again after any change to a car. */
export class Banks {
  private readonly banks = new Map<string, Bank>();
  private readonly bankOf = new Map<Lift, Bank>();

  constructor(
    private readonly entities: Entities,
    readonly settings: BankSettings,
  ) {
    const { events } = entities;
    events.on('added', (entity) => this.enrol(entity));
    events.on('edited', (entity) => this.enrol(entity));
    events.on('leaving', (entity, at) => {
      if (entity.kind === 'lift') this.release(entity, at);
    });
    events.on('removed', (entity) => this.strikeOff(entity));
    events.on('changed', (entity, at) => {
      const bank = entity.kind === 'lift' ? this.bankOf.get(entity) : undefined;
      bank?.lookAgain(at);
    });
  }

  get(name: string, bucket: number): Bank | undefined {
    return this.banks.get(bankKey(name, bucket));
  }

  /** Has every bank look at its calls again, and not before that instant. */
  wakeAll(at: number): void {
    for (const bank of this.banks.values()) bank.restUntil(at);
  }

  of(car: Lift): Bank | undefined {
    return this.bankOf.get(car);
  }

  /** Gives a stored car's calls to the running cars of its bank. Returns those that none of them can answer. */
  takeOver({ bank: name, bucket }: LiftDefinition, calls: readonly HallCall[], now: number): HallCall[] {
    const bank = name === null ? undefined : this.get(name, bucket);
    return calls.filter((call) => !bank?.light(call, now));
  }

  /** Before a car is removed, the others take its calls. */
  private release(lift: Lift, now: number): void {
    const bank = this.bankOf.get(lift);
    if (!bank) return;
    bank.cars.delete(lift);
    for (const call of lift.status.hallCalls ?? []) bank.place(call, lift, now);
    bank.cars.add(lift);
  }

  private enrol(lift: Entity): void {
    if (lift.kind !== 'lift' || this.bankOf.get(lift)?.name === lift.info.bank) return;
    this.strikeOff(lift);
    if (lift.info.bank === null) return;
    const key = bankKey(lift.info.bank, lift.info.bucket);
    const bank = this.banks.get(key) ?? new Bank(lift.info.bank, this.entities, this.settings);
    this.banks.set(key, bank);
    this.bankOf.set(lift, bank);
    bank.cars.add(lift);
    const { since, hallCalls = [] } = lift.status;
    bank.lookAgain(Math.max(since, ...hallCalls.map((call) => call.since)));
  }

  private strikeOff(lift: Entity): void {
    const bank = lift.kind === 'lift' ? this.bankOf.get(lift) : undefined;
    if (!bank || lift.kind !== 'lift') return;
    this.bankOf.delete(lift);
    if (!bank.cars.delete(lift) || bank.cars.size > 0) return;
    this.entities.schedule(bank, null);
    this.banks.delete(bankKey(bank.name, lift.info.bucket));
  }
}

export interface BankSummary {
  readonly id: string;
  readonly bucket: number;
  readonly cars: string[];
  /** Each with the car that is to answer it. */
  readonly calls: (HallCall & { readonly car: string })[];
}

/** The banks as these lifts alone show them, so that a player learns nothing of a car out of its sight. */
export function describeBanks(lifts: readonly Lift[]): BankSummary[] {
  const banks = new Map<string, BankSummary>();
  for (const { info, status } of lifts) {
    if (info.bank === null) continue;
    const key = bankKey(info.bank, info.bucket);
    const bank = banks.get(key) ?? { id: info.bank, bucket: info.bucket, cars: [], calls: [] };
    banks.set(key, bank);
    bank.cars.push(info.id);
    bank.calls.push(...(status.hallCalls ?? []).map((call) => ({ ...call, car: info.id })));
  }
  return [...banks.values()];
}
