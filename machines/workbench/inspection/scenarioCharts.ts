import { quote } from '../../building/reader/wording';
import type { LiftInfo } from '../../protocol/lift';
import type { LiftRecord, StoredChart, StoredCharts } from '../../protocol/record';
import { commandsOrdering } from '../../service/orders';
import type { ServiceOrder } from '../../service/serviceSetup';
import { fieldsOf } from '../describe';
import type { InspectedStep } from './feed';
import { asciiJson } from './history';

const DAY_MS = 86_400_000;

/** What was recorded of a lift or a box, and of the charts above it. */
export interface Supervised {
  /** The state in which the stretch finds it. */
  readonly first: InspectedStep;
  /** All of its steps after that one, beyond the stretch too. */
  readonly later: readonly InspectedStep[];
  /** The steps of the charts above it. */
  readonly above: readonly InspectedStep[];
  /** The steps of their promises and callbacks. */
  readonly outside: readonly InspectedStep[];
}

const recordOf = (step: InspectedStep | undefined): Partial<LiftRecord> => fieldsOf(step?.record);

const isStart = (step: InspectedStep | undefined): boolean => step?.event?.type === 'xstate.init';

/** How a chart that ran at `origin` stood then. The feed may have found it a moment after its lift. */
function storedAt({ above }: Supervised, slot: keyof StoredCharts, origin: number): StoredCharts | undefined {
  const own = above.filter(({ stored }) => stored?.[slot]);
  return (own.findLast(({ at }) => at <= origin) ?? (own[0]?.event === null ? own[0] : undefined))?.stored;
}

/** The script that the stretch begins with, if it can go on from there. */
function scriptAt(lift: Supervised, origin: number): StoredCharts | undefined {
  const { script } = recordOf(lift.first);
  const stored = storedAt(lift, 'scriptChart', origin);
  return script && stored?.scriptOrder?.name === script.name ? stored : undefined;
}

/** On a clock that starts at `origin`. It is JSON text, which keeps its values' types. */
function written(chart: StoredChart | undefined, origin: number): string | undefined {
  const timers = chart?.timers.map((one) => ({
    ...one,
    since: one.since - origin,
    dueAt: one.dueAt - origin,
  }));
  return chart && asciiJson({ ...chart, timers });
}

/** The charts' part of a lift's `start`. */
export function chartsAt(lift: Supervised, { initialScript }: LiftInfo, origin: number): object {
  const service = recordOf(lift.first).service && storedAt(lift, 'serviceChart', origin);
  const script = scriptAt(lift, origin);
  // Without an order, the building's script would start afresh where there was none.
  const order = script?.scriptOrder ?? (initialScript && { name: null, releases: [] });
  return {
    serviceChart: written(service?.serviceChart, origin),
    scriptChart: written(script?.scriptChart, origin),
    scriptOrder: order && asciiJson({ ...order, initialScript: initialScript ?? null }),
  };
}

/** The commands that give a chart this step. Its timers, and what other charts command, come by themselves. */
export function chartCommands(step: InspectedStep, lift: string): object[] {
  const { event, stored, command } = step;
  if (command)
    return [
      {
        ...command,
        as: fieldsOf(event?.sender).role === 'player' && command.do !== 'signal' ? 'player' : undefined,
      },
    ];
  if (stored?.serviceChart)
    return event?.byChart ? [] : commandsOrdering(event as unknown as ServiceOrder, lift);
  const order = stored?.scriptOrder;
  return order && isStart(step) ? [{ do: 'script', lift, name: order.name, input: order.input }] : [];
}

/** The cabin's steps at which its script was ended by command. One that throws ends by itself. */
export function scriptEndings({ first, later, above }: Supervised): InspectedStep[] {
  const failures = new Set(above.filter(({ status }) => status === 'error').map(({ at }) => at));
  return later.filter(
    (step, index) =>
      recordOf(later[index - 1] ?? first).script && !recordOf(step).script && !failures.has(step.at),
  );
}

/** A scenario's clock starts at 0, and nothing tells which of a script's own numbers should move with it. */
function holdsATime(chart: StoredChart | undefined, origin: number): boolean {
  const numbers = JSON.stringify(chart?.snapshot ?? null).match(/\d+(\.\d+)?/g) ?? [];
  return origin > 2 * DAY_MS && numbers.some((number) => Math.abs(Number(number) - origin) < DAY_MS);
}

/** Why a lift's scripts may not do again what they did from `from` to `to`. */
export function scriptCaveats(lift: Supervised, from: number, to: number): string[] {
  const { script } = recordOf(lift.first);
  const start = scriptAt(lift, from);
  const isWithin = ({ at }: InspectedStep): boolean => at > from && at <= to;
  const own = lift.above.filter(({ stored }) => stored?.scriptOrder);
  // A feed that is opened again, as when a lift is added, finds each script just as it left it.
  const isAsLeft = (step: InspectedStep, before: InspectedStep | undefined): boolean =>
    before?.status === step.status && asciiJson(before.stored) === asciiJson(step.stored);
  const isFoundAgain = (step: InspectedStep, index: number): boolean =>
    index > 0 &&
    !step.event &&
    step.status !== 'stopped' &&
    !isStart(own[index + 1]) &&
    !isAsLeft(step, own[index - 1]);
  const tasksAtStart = new Map(lift.outside.filter(({ at }) => at <= from).map((step) => [step.actor, step]));
  const hasTask =
    lift.outside.some(isWithin) || [...tasksAtStart.values()].some(({ status }) => status === 'active');
  const stranger = own
    .filter((step) => isWithin(step) && step.event?.type === 'lift.asked')
    .map(({ event }) => fieldsOf(event?.sender))
    .find(({ id, role }) => id !== role);
  return [
    script &&
      !start &&
      `its script ${quote(script.name)} was under way, and the history lacks its state, so it starts without it.`,
    holdsATime(start?.scriptChart, from) &&
      "its script's context holds a time of the server's clock, and a scenario's clock starts at 0.",
    own.some((step, index) => isWithin(step) && isFoundAgain(step, index)) &&
      'its script was reloaded, or some of its steps were not recorded.',
    hasTask && 'its script runs a promise or a callback, whose answers a scenario does not hold.',
    stranger &&
      `its script was asked about a command of ${quote(String(stranger.id))}, and a scenario has only "operator" and "player".`,
  ].filter((caveat) => typeof caveat === 'string');
}
