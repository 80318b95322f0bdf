import type { AnyStateMachine } from 'xstate';
import { listOf, nearestName, quote } from '../../building/reader/wording';
import { InputError } from '../../errors';
import { describeValue, fieldsOf } from '../describe';
import { withDescendants } from '../graph';

const CODES = [
  'unreachable',
  'dead_end',
  'shadowed',
  'undefined_name',
  'eventless_loop',
  'cannot_finish',
] as const;

export interface Finding {
  readonly code: (typeof CODES)[number];
  /** The state's id. */
  readonly state: string;
  readonly message: string;
}

function isMisspelt(code: string): boolean {
  const meant = nearestName(code, CODES);
  return meant !== undefined && meant !== code && code.length >= meant.length - 2;
}

/** Reads each state's `meta.allow`, which holds for the states within it too. */
export function waiversOf(machine: AnyStateMachine): (finding: Finding) => boolean {
  const allowed = new Map<string | undefined, unknown[]>();
  for (const { id, meta, parent } of withDescendants(machine.root)) {
    const own: unknown[] = [fieldsOf(meta).allow ?? []].flat();
    // A project may use `allow` for something of its own, such as roles, so only a near miss is refused.
    const wrong = own.findIndex((code) => typeof code === 'string' && isMisspelt(code));
    if (wrong >= 0) {
      throw new InputError(
        `The meta.allow of ${quote(id)} names ${quote(describeValue(own[wrong], 1))}, which is no finding. Use ${listOf([...CODES], 'or')}.`,
      );
    }
    allowed.set(id, [...own, ...(allowed.get(parent?.id) ?? [])]);
  }
  return ({ code, state }) => allowed.get(state)?.includes(code) ?? false;
}
