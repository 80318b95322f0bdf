// What passes between a lift and a chart above it. The service chart and users' scripts have the same means.
import {
  emit,
  type ActionArgs,
  type ActionFunction,
  type AnyEventObject,
  type EventObject,
  type MachineContext,
} from 'xstate';
import type { Command } from '../protocol/command';
import type { Role } from '../protocol/identity';
import type { LiftSnapshot } from '../protocol/lift';
import type { Milestone } from '../protocol/milestones';
import type { Reason } from '../protocol/result';

type Heard<Name extends string, Extra = unknown> = Name extends string
  ? { readonly type: `lift.${Name}`; readonly lift: LiftSnapshot } & Extra
  : never;

/** What a chart hears of its lift. `lift` is the lift as it is when the chart hears. */
export type LiftEvent =
  | Heard<Milestone | 'changed'>
  | Heard<'refused', { readonly command: Command; readonly reason: Reason; readonly message: string }>
  | Heard<
      'asked',
      {
        readonly command: Command;
        /** A scope's id is its name, and a script's is that of its lift. */
        readonly sender: { readonly id: string; readonly role: Role | 'scope' | 'script' };
      }
    >;

export type Sender = Extract<LiftEvent, { type: 'lift.asked' }>['sender'];

type WithOwnLift<Given> = Given extends { lift: string } ? Omit<Given, 'lift'> & { lift?: string } : Given;

/** A script directs what exists. It does not build, remove or reprogram. */
export const NOT_FOR_SCRIPTS = [
  'adopt',
  'adoptCompartment',
  'apply',
  'withdraw',
  'define',
  'retune',
  'remove',
  'removeCompartment',
  'script',
] as const;

/** A command whose `lift` defaults to the chart's own. */
export type ScriptCommand = WithOwnLift<Exclude<Command, { do: (typeof NOT_FOR_SCRIPTS)[number] }>>;

/** It fits any machine, whatever that says it emits. */
type Action<
  Context extends MachineContext,
  Heard extends EventObject,
  Event extends EventObject,
> = ActionFunction<Context, Heard, Event, undefined, never, never, never, never, never>;

/** Charts show the label in place of `emit`. */
const labelled = (label: string, action: object): object => Object.assign(action, { label });

function labelOf(given: ScriptCommand): string {
  const detail = 'floor' in given ? given.floor : 'value' in given ? given.value : undefined;
  return detail === undefined ? given.do : `${given.do}(${detail})`;
}

/** An action that gives a command once the chart has finished its step. A refusal comes back as `lift.refused`. */
export function command<Context extends MachineContext, Heard extends EventObject, Event extends EventObject>(
  given: ScriptCommand | ((step: ActionArgs<Context, Heard, Event>) => ScriptCommand),
): Action<Context, Heard, Event> {
  return labelled(
    typeof given === 'function' ? 'command' : labelOf(given),
    emit<Context, Heard, undefined, Event, AnyEventObject>((step) => ({
      type: 'command',
      command: typeof given === 'function' ? given(step) : given,
    })),
  ) as Action<Context, Heard, Event>;
}

/** An action for `lift.asked`, which turns that command down. */
export function refuse<Context extends MachineContext, Heard extends EventObject, Event extends EventObject>(
  reason: Reason,
  message: string | ((step: ActionArgs<Context, Heard, Event>) => string),
): Action<Context, Heard, Event> {
  return labelled(
    `refuse(${reason})`,
    emit<Context, Heard, undefined, Event, AnyEventObject>((step) => ({
      type: 'refused',
      reason,
      message: typeof message === 'function' ? message(step) : message,
    })),
  ) as Action<Context, Heard, Event>;
}
