import type { AnyEventObject } from 'xstate';
import { quote } from '../../../../machines/building/reader/wording';
import { messageOf } from '../../../../machines/errors';
import type { Command } from '../../../../machines/protocol/command';
import type { ScriptOrder } from '../../../../machines/protocol/record';
import { refuse, type Refusal, type Result } from '../../../../machines/protocol/result';
import { reasonSchema } from '../../../../machines/protocol/resultSchema';
import { fieldsOf } from '../../../../machines/workbench/describe';
import type { Lift } from '../lift';
import { readCommand, releasesAfter } from './chartCommands';
import type { DurableActor } from './durableActor';
import type { Roster } from './roster';
import type { Supervisor } from './supervisor';

/** A script that is asked about a command may give one in turn, so commands nest, on the stack. */
const MAX_NESTED_COMMANDS = 32;
const MAX_WARNINGS_A_SCRIPT = 16;

export interface StepSettings {
  /** Carries out a command that a chart has given. */
  readonly perform: (from: Supervisor, command: Command, at: number) => Result;
  readonly warn: (message: string) => void;
  readonly endScript: (lift: Lift, at: number) => void;
}

export const scriptTitle = ({ info, charts }: Lift): string =>
  `Script ${quote(charts?.scriptOrder?.name ?? '')} of lift ${quote(info.id)}`;

/** Takes a chart through one step: stores it, carries out its commands, and stops a script that fails. */
export class Steps {
  /** Counts the world's requests, to tell the work that they give a script from a loop of its own. */
  requests = 0;
  private nestedCommands = 0;

  constructor(
    private readonly roster: Roster,
    private readonly settings: StepSettings,
  ) {}

  /** Whether a chart's command is being carried out. */
  get isCommanding(): boolean {
    return this.nestedCommands > 0;
  }

  /** Returns the refusal that the chart emitted, if any. */
  take(supervisor: Supervisor, at: number, work: (running: DurableActor) => void): Refusal | null {
    const { lift, slot, running } = supervisor;
    let emitted: AnyEventObject[];
    try {
      if (slot === 'scriptChart' && this.nestedCommands > MAX_NESTED_COMMANDS)
        throw new RangeError(`Scripts answered each other's commands over ${MAX_NESTED_COMMANDS} deep.`);
      emitted = running.step(at, work);
      if (slot === 'scriptChart') supervisor.pace.countActs(1 + emitted.length, at, this.requests);
    } catch (error) {
      if (slot === 'serviceChart') throw error;
      this.fail(supervisor, error, at);
      return null;
    }
    this.roster.events.emit('stepped', supervisor, at);
    const isOver = slot === 'serviceChart' && running.snapshot.matches('normal');
    if (isOver) this.roster.stop(supervisor);
    else supervisor.schedule();
    // The cabin comes first, so that `follow` finds it up to date.
    this.roster.show(lift, at);
    const stored = isOver ? undefined : (running.stored ?? undefined);
    if (stored !== lift.charts?.[slot]) this.roster.keep(lift, { [slot]: stored });
    for (const event of emitted)
      if (event.type === 'command' && !this.hasFailed(supervisor)) this.give(supervisor, event.command, at);
    const refused = emitted.find(({ type }) => type === 'refused');
    if (!refused) return null;
    const message = typeof refused.message === 'string' ? refused.message : undefined;
    return refuse(reasonSchema.safeParse(refused.reason).data ?? 'forbidden', message);
  }

  /** Tells a script's author of a likely mistake. */
  warn({ lift, slot, warned }: Supervisor, text: string): void {
    if (slot !== 'scriptChart' || warned.has(text) || warned.size >= MAX_WARNINGS_A_SCRIPT) return;
    warned.add(text);
    this.settings.warn(`${scriptTitle(lift)} ${text}`);
  }

  /** Undoes what a script that is no longer running held by command. */
  release(script: Supervisor, releases: ScriptOrder['releases'], at: number): void {
    for (const release of releases) this.give(script, release, at);
  }

  private give(supervisor: Supervisor, given: unknown, at: number): void {
    const { lift, slot } = supervisor;
    const read = readCommand(given, lift.info);
    const result = read.ok ? this.perform(supervisor, read.value, at) : read;
    // It failed while this command was under way, so a hold that the command began has not been undone.
    if (read.ok && result.ok && this.hasFailed(supervisor))
      for (const release of releasesAfter([], read.value)) this.give(supervisor, release, at);
    if (!this.roster.isRunning(supervisor)) return;
    const order = lift.charts?.scriptOrder;
    if (!result.ok) {
      const { reason, message } = result;
      if (!supervisor.handles('lift.refused'))
        this.warn(supervisor, `gave ${quote(String(fieldsOf(given).do))}, which was refused: ${message}`);
      supervisor.post({ type: 'lift.refused', command: read.ok ? read.value : given, reason, message }, at);
    } else if (read.ok && slot === 'scriptChart' && order) {
      const releases: ScriptOrder['releases'] = releasesAfter(order.releases, read.value);
      if (releases !== order.releases) this.roster.keep(lift, { scriptOrder: { ...order, releases } });
    }
  }

  private fail(script: Supervisor, error: unknown, at: number): void {
    const { lift } = script;
    const releases = lift.charts?.scriptOrder?.releases ?? [];
    this.settings.warn(`${scriptTitle(lift)} was stopped: ${messageOf(error)}`);
    this.roster.stop(script);
    this.settings.endScript(lift, at);
    this.release(script, releases, at);
  }

  private perform(from: Supervisor, command: Command, at: number): Result {
    this.nestedCommands++;
    try {
      return this.settings.perform(from, command, at);
    } finally {
      this.nestedCommands--;
    }
  }

  /** Only a failure stops a script while its commands are being carried out. */
  private hasFailed(supervisor: Supervisor): boolean {
    return supervisor.slot === 'scriptChart' && !this.roster.isRunning(supervisor);
  }
}
