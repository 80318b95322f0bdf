import type { AnyStateMachine } from 'xstate';
import { listOf, quote } from '../../building/reader/wording';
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

/** Reads each state's `meta.allow`, which holds for the states within it too. */
export function waiversOf(machine: AnyStateMachine): (finding: Finding) => boolean {
  const allowed = new Map<string | undefined, unknown[]>();
  for (const { id, meta, parent } of withDescendants(machine.root)) {
    const own: unknown[] = [fieldsOf(meta).allow ?? []].flat();
    const wrong = own.findIndex((code) => !CODES.some((known) => known === code));
    if (wrong >= 0) {
      throw new InputError(
        `The meta.allow of ${quote(id)} names ${quote(describeValue(own[wrong], 1))}, which is no finding. Use ${listOf([...CODES], 'or')}.`,
      );
    }
    allowed.set(id, [...own, ...(allowed.get(parent?.id) ?? [])]);
  }
  return ({ code, state }) => allowed.get(state)?.includes(code) ?? false;
}
