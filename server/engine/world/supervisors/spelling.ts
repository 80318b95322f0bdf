import type { AnyStateMachine } from 'xstate';
import { nearestName, quote, suggest } from '../../../../machines/building/reader/wording';
import { RESTRICTIONS } from '../../../../machines/lift/restrictions';
import { MILESTONES } from '../../../../machines/protocol/milestones';
import { withDescendants } from '../../../../machines/workbench/graph';

const LIFT_EVENTS = [...MILESTONES, 'changed', 'refused', 'asked', '*'].map((name) => `lift.${name}`);

/** `machine.events` leaves out an event that a state takes only to ignore it. */
export const eventsOf = (machine: AnyStateMachine): string[] =>
  withDescendants(machine.root).flatMap((node) => [...node.transitions.keys()]);

/** Names in a script that would silently do nothing. Nothing checks them in a machine without types. */
export function misspellingsIn(machine: AnyStateMachine): string[] {
  const events = eventsOf(machine)
    .filter((type) => type.startsWith('lift.') && !LIFT_EVENTS.includes(type))
    .map((type) => `waits for ${quote(type)}, which no lift sends. ${suggest(type, LIFT_EVENTS)}`);
  const tags = withDescendants(machine.root)
    .flatMap((node) => node.tags)
    .flatMap((tag) => {
      const meant = nearestName(tag, RESTRICTIONS);
      // A short tag of the script's own, such as "open", is only a part of one of ours.
      if (!meant || meant === tag || tag.length < meant.length - 2) return [];
      return `has the tag ${quote(tag)}, which restricts nothing. Did you mean ${quote(meant)}?`;
    });
  return [...events, ...tags];
}
