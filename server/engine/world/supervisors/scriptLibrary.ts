import { createNanoEvents } from 'nanoevents';
import type { AnyStateMachine } from 'xstate';
import type { Building } from '../../../../machines/building/building';
import { listOf, quote } from '../../../../machines/building/reader/wording';
import { InputError } from '../../../../machines/errors';
import { refuse, type Refusal } from '../../../../machines/protocol/result';
import { isMachine } from '../../../../machines/workbench/anyXState';

/** XState 5 machines, by the names that lifts and commands know them by. */
export type Scripts = Readonly<Record<string, AnyStateMachine>>;

/** The scripts that lifts may run. All the worlds of a server share one. */
export class ScriptLibrary {
  readonly events = createNanoEvents<{ replaced: () => void }>();
  private machines = new Map<string, AnyStateMachine>();

  constructor(scripts: Scripts = {}) {
    this.replace(scripts);
  }

  get names(): string[] {
    return [...this.machines.keys()].sort();
  }

  get(name: string): AnyStateMachine | undefined {
    return this.machines.get(name);
  }

  /** Throws an `InputError`, and then keeps what it had. */
  replace(scripts: Scripts): void {
    if (isMachine(scripts))
      throw new InputError('scripts is a machine. Give it a name, as in { quest: machine }.');
    const entries = Object.entries(scripts);
    const [wrong] = entries.find(([, machine]) => !isMachine(machine)) ?? [];
    if (wrong !== undefined)
      throw new InputError(
        `The script ${quote(wrong)} is not an XState 5 machine. Give what createMachine returns.`,
      );
    this.machines = new Map(entries);
    this.events.emit('replaced');
  }

  check(name: string | null | undefined): Refusal | null {
    if (name === null || name === undefined || this.machines.has(name)) return null;
    const known =
      this.machines.size === 0
        ? 'None were given: use --scripts, or the option scripts.'
        : `Use ${listOf(this.names, 'or')}.`;
    return refuse('invalid', `There is no script ${quote(name)}. ${known}`);
  }

  /** Throws an `InputError` for the first lift that names a script which is not here. */
  checkBuilding({ lifts }: Pick<Building, 'lifts'>): void {
    for (const { id, initialScript } of lifts) {
      const refusal = this.check(initialScript);
      if (refusal) throw new InputError(`Lift ${quote(id)}: ${refusal.message}`);
    }
  }
}
