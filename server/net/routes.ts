import * as z from 'zod/mini';
import { commandSchema, travelMs } from '../../machines/protocol/command';
import { compartmentSnapshot } from '../../machines/protocol/compartment';
import type { Identity } from '../../machines/protocol/identity';
import { liftSnapshot } from '../../machines/protocol/lift';
import { refuse } from '../../machines/protocol/result';
import type { Authority } from '../authority';
import { bankSchema, compartmentSchema, liftSchema, okSchema } from '../operations/answerSchemas';
import { parse } from '../parse';
import { describeBanks } from '../world/banks/describeBanks';
import { interestOf } from '../world/interest';
import type { Lift } from '../world/lift';
import { replyWith, type Reply } from './replies';
import type { Call, Route } from './route';

const pressSchema = z.strictObject({
  floor: z.int(),
  kind: z._default(z.enum(['call', 'goto']), 'call'),
  travelMs,
});

const hallCallSchema = z.strictObject({
  floor: z.int(),
  direction: z.enum(['up', 'down']),
  bucket: z.optional(z.int()),
});

export function apiRoutes(authority: Authority): Route[] {
  const { world } = authority;

  const isVisible = (identity: Identity, lift: Lift): boolean =>
    identity.role !== 'player' || interestOf(world, identity, {}, [lift]).has(lift);

  const liftsSeenBy = (identity: Identity): Lift[] =>
    [...interestOf(world, identity)].filter((entity) => entity.kind === 'lift');

  function listBanks({ identity }: Call): Reply {
    authority.present();
    return { status: 200, body: describeBanks(liftsSeenBy(identity)) };
  }

  function listLifts({ identity }: Call): Reply {
    const now = authority.present();
    const lifts = liftsSeenBy(identity);
    return { status: 200, body: lifts.map(({ info, shownStatus }) => liftSnapshot(info, shownStatus, now)) };
  }

  function listCompartments({ identity }: Call): Reply {
    const now = authority.present();
    const boxes = [...interestOf(world, identity)].filter((entity) => entity.kind === 'compartment');
    return { status: 200, body: boxes.map(({ info, status }) => compartmentSnapshot(info, status, now)) };
  }

  function getLift({ identity, id }: Call): Reply {
    const now = authority.present();
    const lift = world.lifts.get(id);
    if (!lift || !isVisible(identity, lift))
      return replyWith(refuse('unknown_lift', `There is no lift "${id}".`));
    return { status: 200, body: liftSnapshot(lift.info, lift.shownStatus, now) };
  }

  async function change({ identity, idempotencyKey }: Call, given: object): Promise<Reply> {
    const command = parse(commandSchema, given);
    return replyWith(
      command.ok ? await authority.ask(identity, { id: idempotencyKey, command: command.value }) : command,
    );
  }

  function press(call: Call): Reply | Promise<Reply> {
    const parsed = parse(pressSchema, call.body);
    if (!parsed.ok) return replyWith(parsed);
    const { kind, ...fields } = parsed.value;
    return change(call, { do: kind, lift: call.id, ...fields });
  }

  function callBank(call: Call): Reply | Promise<Reply> {
    const parsed = parse(hallCallSchema, call.body);
    return parsed.ok ? change(call, { do: 'hall', bank: call.id, ...parsed.value }) : replyWith(parsed);
  }

  return [
    {
      name: 'listLifts',
      method: 'GET',
      path: '/api/lifts',
      summary: 'The lifts that you can see',
      answer: z.array(liftSchema),
      handle: listLifts,
    },
    {
      name: 'getLift',
      method: 'GET',
      path: '/api/lifts/:id',
      summary: 'One lift',
      answer: liftSchema,
      handle: getLift,
    },
    {
      name: 'requestLift',
      method: 'POST',
      path: '/api/lifts/:id/requests',
      summary: 'Press a landing or cabin button',
      body: pressSchema,
      answer: okSchema,
      handle: press,
    },
    {
      name: 'listBanks',
      method: 'GET',
      path: '/api/banks',
      summary: 'The banks that you can see, with their cars and lit calls',
      answer: z.array(bankSchema),
      handle: listBanks,
    },
    {
      name: 'callBank',
      method: 'POST',
      path: '/api/banks/:id/calls',
      summary: "Press a bank's up or down button",
      body: hallCallSchema,
      answer: okSchema,
      handle: callBank,
    },
    {
      name: 'listCompartments',
      method: 'GET',
      path: '/api/compartments',
      summary: 'The boxes that you can see',
      answer: z.array(compartmentSchema),
      handle: listCompartments,
    },
    {
      name: 'toggleCompartment',
      method: 'POST',
      path: '/api/compartments/:id/toggle',
      summary: 'Open or close a box',
      answer: okSchema,
      handle: (call) => change(call, { do: 'toggle', compartment: call.id }),
    },
  ];
}
