import * as z from 'zod/mini';
import { commandSchema } from '../../machines/protocol/command';
import type { Identity } from '../../machines/protocol/identity';
import { liftSnapshot } from '../../machines/protocol/lift';
import { refuse } from '../../machines/protocol/result';
import type { Authority } from '../authority';
import { parse } from '../parse';
import { replyWith, type Reply } from './replies';

export interface Call {
  readonly identity: Identity;
  /** The path's `:id`, decoded. */
  readonly id: string;
  readonly body: unknown;
}

export interface Route {
  readonly method: 'GET' | 'POST';
  readonly path: string;
  readonly handle: (call: Call) => Reply;
}

const pressSchema = z.strictObject({
  floor: z.unknown(),
  kind: z._default(z.enum(['call', 'goto']), 'call'),
  travelMs: z.optional(z.unknown()),
});

export function apiRoutes(authority: Authority): Route[] {
  const { lifts } = authority.world;

  function listLifts(): Reply {
    const now = authority.catchUp();
    return {
      status: 200,
      body: [...lifts.values()].map(({ info, status }) => liftSnapshot(info, status, now)),
    };
  }

  function getLift({ id }: Call): Reply {
    const now = authority.catchUp();
    const lift = lifts.get(id);
    if (!lift) return replyWith(refuse('unknown_lift', `There is no lift "${id}".`));
    return { status: 200, body: liftSnapshot(lift.info, lift.status, now) };
  }

  function press({ identity, id, body }: Call): Reply {
    const parsed = parse(pressSchema, body);
    if (!parsed.ok) return replyWith(parsed);
    const { kind, ...fields } = parsed.value;
    const command = parse(commandSchema, { do: kind, lift: id, ...fields });
    return replyWith(command.ok ? authority.request(identity, { command: command.value }) : command);
  }

  return [
    { method: 'GET', path: '/api/lifts', handle: listLifts },
    { method: 'GET', path: '/api/lifts/:id', handle: getLift },
    { method: 'POST', path: '/api/lifts/:id/requests', handle: press },
  ];
}
