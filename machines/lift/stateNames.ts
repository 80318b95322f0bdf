import type { SnapshotFrom } from 'xstate';
import type { LiftState, LiftStatus } from '../protocol/lift';
import type { cabinMachine } from './cabin';
import type { CabinContext } from './cabinContext';
import { isOffCourse } from './cabinGuards';
import { doorHold } from './doorHold';

export type CabinSnapshot = SnapshotFrom<typeof cabinMachine>;

type CabinValue = CabinSnapshot['value'];

/** The chart's innermost states, by the name under which each is replicated and stored. */
const NAMES = {
  idle: 'idle',
  travelling: 'moving',
  braking: 'moving',
  paused: 'paused',
  opening: 'opening',
  open: 'open',
  held: 'open',
  overloaded: 'open',
  waiting: 'open',
  obstructed: 'open',
  nudgeDue: 'open',
  nudging: 'closing',
  closing: 'closing',
  closed: 'idle',
} as const satisfies Record<string, LiftState>;

export const innermostState = ({ value }: CabinSnapshot): keyof typeof NAMES =>
  value === 'idle' ? value : 'moving' in value ? value.moving : value.doors;

export const stateName = (snapshot: CabinSnapshot): LiftState => NAMES[innermostState(snapshot)];

type Circumstances = Omit<LiftStatus, 'revision' | 'state'> & Pick<CabinContext, 'stops' | 'diversion'>;

/** The other way. The context tells apart the states that share a name. */
export function stateValue(name: LiftState, context: Circumstances): CabinValue {
  switch (name) {
    case 'idle':
      return name;
    case 'moving':
      return { moving: context.operatorPaused || isOffCourse(context) ? 'braking' : 'travelling' };
    case 'paused':
      return { moving: name };
    case 'opening':
      return { doors: name };
    case 'open': {
      const hold = doorHold(context);
      return { doors: hold === 'obstructed' && context.dueAt !== null ? 'nudgeDue' : (hold ?? name) };
    }
    case 'closing':
      return { doors: context.nudging && context.doorFrom > 0 ? 'nudging' : name };
  }
}
