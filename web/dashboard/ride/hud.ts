import type { ClientLift } from '../../client/clientLift';
import type { RideFrame } from '../../riders/api';
import { floorName, liftNotes, liftWords, riderName } from '../words';
import type { Landing } from './landing';

const PANEL_FLOORS = 9;

export interface Notice {
  readonly key: number;
  readonly text: string;
  readonly isBad: boolean;
}

/** All that is written over the picture. */
export interface Hud {
  readonly place: string;
  readonly liftState: string;
  /** The lift's service, and what holds it or its doors. */
  readonly warnings: readonly string[];
  /** What can be done here, each with the letter of its key. */
  readonly prompts: readonly { key: string; prompt: string }[];
  readonly panel: readonly {
    floor: number;
    name: string;
    isLit: boolean;
    isLocked: boolean;
    isChosen: boolean;
  }[];
  readonly notices: readonly Notice[];
  readonly riders: number;
  /** Null without combat. */
  readonly health: number | null;
  readonly isAlive: boolean;
  readonly isHurt: boolean;
  /** Its radius is a percentage of the picture's height. Null while unarmed. */
  readonly crosshair: { readonly radius: number; readonly isOnTarget: boolean } | null;
}

export function whereabouts(
  cabin: ClientLift | undefined,
  landing: Landing | undefined,
): Pick<Hud, 'place' | 'liftState' | 'warnings'> {
  const lift = cabin ?? landing?.lift;
  if (!lift) return { place: 'Outside', liftState: 'Walk up to a lift', warnings: [] };
  const state =
    lift.phase === 'idle' ? `${liftWords(lift)} at ${floorName(lift, lift.activeFloor)}` : liftWords(lift);
  return {
    place: cabin
      ? `${cabin.cabin.open ? 'On' : 'In'} lift ${lift.id}`
      : `${landing?.floor.name} landing, lift ${lift.id}`,
    liftState: [state, ...(lift.lantern ? [`Going ${lift.lantern}`] : [])].join(' · '),
    warnings: liftNotes(lift),
  };
}

/** The floors around the chosen one, top first. */
export function panelOf(
  { floors, requested, lockedFloors, activeFloor }: ClientLift,
  chosen: number | null,
): Hud['panel'] {
  const middle = floors.findIndex(({ floor }) => floor === (chosen ?? activeFloor));
  const first = Math.max(0, Math.min(middle - Math.floor(PANEL_FLOORS / 2), floors.length - PANEL_FLOORS));
  return floors
    .slice(first, first + PANEL_FLOORS)
    .map(({ floor, name }) => ({
      floor,
      name,
      isLit: requested.includes(floor),
      isLocked: lockedFloors.includes(floor),
      isChosen: floor === chosen,
    }))
    .reverse();
}

export function crosshairRadius({ spreadDegrees, fieldOfViewDegrees }: RideFrame): number {
  const slope = (degrees: number): number => Math.tan((degrees * Math.PI) / 180);
  return Math.round((500 * slope(spreadDegrees)) / slope(fieldOfViewDegrees / 2)) / 10;
}

export function hitWords(
  { by, target, fatal }: { by: string; target: string; fatal: boolean },
  me: string,
): string | null {
  if (!fatal && by !== me && target !== me) return null;
  return `${by === me ? 'You' : riderName(by)} ${fatal ? 'eliminated' : 'hit'} ${target === me ? 'you' : riderName(target)}`;
}
