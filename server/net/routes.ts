import * as z from 'zod/mini';
import { commandSchema } from '../../machines/protocol/command';
import type { Identity } from '../../machines/protocol/identity';
import { liftSnapshot } from '../../machines/protocol/lift';
import { refuse } from '../../machines/protocol/result';
import type { Authority } from '../authority';
import { parse } from '../parse';
import { interestOf } from '../world/interest';
import type { Lift } from '../world/lift';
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
  readonly handle: (call: Call) => Reply | Promise<Reply>;
}

const pressSchema = z.strictObject({
  floor: z.unknown(),
  kind: z._default(z.enum(['call', 'goto']), 'call'),
  travelMs: z.optional(z.unknown()),
});

export function apiRoutes(authority: Authority): Route[] {
  const { world } = authority;

  /** The instant to show. As on a socket, nothing is shown before it is stored. */
  function present(): number {
    const now = authority.catchUp();
    authority.commit();
    return now;
  }

  const isVisible = (identity: Identity, lift: Lift): boolean =>
    identity.role !== 'player' || interestOf(world, identity, {}, [lift]).has(lift);

  function listLifts({ identity }: Call): Reply {
    const now = present();
    const lifts = [...interestOf(world, identity)].filter((entity) => entity.kind === 'lift');
    return { status: 200, body: lifts.map(({ info, shownStatus }) => liftSnapshot(info, shownStatus, now)) };
  }

  function getLift({ identity, id }: Call): Reply {
    const now = present();
    const lift = world.lifts.get(id);
    if (!lift || !isVisible(identity, lift))
      return replyWith(refuse('unknown_lift', `There is no lift "${id}".`));
    return { status: 200, body: liftSnapshot(lift.info, lift.shownStatus, now) };
  }

  async function press({ identity, id, body }: Call): Promise<Reply> {
    const parsed = parse(pressSchema, body);
    if (!parsed.ok) return replyWith(parsed);
    const { kind, ...fields } = parsed.value;
    const command = parse(commandSchema, { do: kind, lift: id, ...fields });
    return replyWith(command.ok ? await authority.ask(identity, { command: command.value }) : command);
  }

  return [
    { method: 'GET', path: '/api/lifts', handle: listLifts },
    { method: 'GET', path: '/api/lifts/:id', handle: getLift },
    { method: 'POST', path: '/api/lifts/:id/requests', handle: press },
  ];
}
