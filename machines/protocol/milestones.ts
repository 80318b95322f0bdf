import { STATE_FACTS, type LiftStatus } from './lift';

/** The moments of a trip that games, clients and scripts are told of. */
export const MILESTONES = ['doorsShut', 'arrived', 'departed', 'doorsOpened'] as const;
export type Milestone = (typeof MILESTONES)[number];

/** Doors that close from fully open have been open, even if nobody saw that state. */
const haveOpened = ({ state, doorFrom }: LiftStatus): boolean =>
  state === 'open' || (state === 'closing' && doorFrom === 1);

/** What has happened between two states of a lift, in order. Any end of a trip is an arrival, a teleport's too. */
export function milestonesBetween(before: LiftStatus, after: LiftStatus): Milestone[] {
  const isElsewhere = before.floor !== after.floor;
  const hasPassed: Record<Milestone, boolean> = {
    doorsShut:
      !STATE_FACTS[before.state].doorsClosed && (STATE_FACTS[after.state].doorsClosed || isElsewhere),
    arrived: before.leg !== null && (after.leg === null || isElsewhere),
    departed: after.leg !== null && (before.leg === null || isElsewhere),
    doorsOpened:
      haveOpened(after) &&
      (isElsewhere ||
        !(before.state === 'open' || (before.state === 'closing' && after.state === 'closing'))),
  };
  return MILESTONES.filter((milestone) => hasPassed[milestone]);
}
