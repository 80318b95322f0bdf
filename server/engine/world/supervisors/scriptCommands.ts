import type { AnyEventObject } from 'xstate';
import { isRecord } from '../../../../machines/building/reader/scalars';
import { quote } from '../../../../machines/building/reader/wording';
import { messageOf } from '../../../../machines/errors';
import type { Command } from '../../../../machines/protocol/command';
import { OK, refuse, type Result } from '../../../../machines/protocol/result';
import type { Lift } from '../lift';
import type { ScriptLibrary } from './scriptLibrary';
import type { Supervisors } from './supervisors';

const MAX_DATA_CHARACTERS = 16 * 1024;

/** A scope may give anything. A script gets what would have come over a socket, and what a store can keep. */
function asJson(name: string, value: unknown): Result<{ value: unknown }> {
  try {
    const json = JSON.stringify([value ?? null]);
    if (json.length > MAX_DATA_CHARACTERS)
      return refuse('invalid', `The ${name} is over the limit of ${MAX_DATA_CHARACTERS} characters.`);
    return { ok: true, value: value === undefined ? value : (JSON.parse(json) as unknown[])[0] };
  } catch (error) {
    return refuse('invalid', `The ${name} is not JSON: ${messageOf(error)}`);
  }
}

interface Parts {
  readonly scripts: ScriptLibrary;
  readonly supervisors: Supervisors;
}

export function runScript(
  { scripts, supervisors }: Parts,
  lift: Lift,
  command: Command & { do: 'script' },
  now: number,
): Result {
  const input = scripts.check(command.name) ?? asJson('input', command.input);
  if (!input.ok) return input;
  supervisors.replaceScript(lift, command.name, input.value, now);
  return OK;
}

/** A signal from another script waits its turn, so that scripts which signal each other do not nest. */
export function signalScript(
  { supervisors }: Parts,
  lift: Lift,
  { event }: Command & { do: 'signal' },
  isFromScript: boolean,
  now: number,
): Result {
  const read = asJson('event', typeof event === 'string' ? { type: event } : event);
  if (!read.ok) return read;
  if (!isRecord(read.value) || typeof read.value.type !== 'string')
    return refuse('invalid', 'The event has no type once it is JSON.');
  const signal = read.value as AnyEventObject;
  if (/^(lift\.|xstate\.|\*$)/.test(signal.type))
    return refuse(
      'invalid',
      `A signal cannot be ${quote(signal.type)}, which is the lift's or XState's own event.`,
    );
  const script = supervisors.get(lift, 'scriptChart');
  if (!script) return refuse('invalid', `Lift ${quote(lift.info.id)} runs no script.`);
  if (!script.handles(signal.type))
    supervisors.warn(script, `was sent ${quote(signal.type)}, which none of its states handles.`);
  if (isFromScript) {
    script.post(signal, now);
    return OK;
  }
  supervisors.events.emit('commanded', script, { do: 'signal', lift: lift.info.id, event: signal });
  return script.send(signal, now) ?? OK;
}
