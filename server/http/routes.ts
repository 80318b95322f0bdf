import * as z from 'zod/mini';
import { commandSchema, hallButton, travelMs } from '../../machines/protocol/command';
import { refuse } from '../../machines/protocol/result';
import { bankSchema, compartmentSchema, liftSchema, okSchema } from './answerSchemas';
import { parse } from '../engine/parse';
import type { Service } from '../engine/service';
import type { Listing } from '../engine/sessions/listings';
import { replyWith, type Reply } from './replies';
import type { Call, Route } from './route';

const pressSchema = z.strictObject({
  floor: z.int(),
  kind: z._default(z.enum(['call', 'goto']), 'call'),
  travelMs,
});

const hallCallSchema = z.strictObject(hallButton);

export function apiRoutes(service: Service): Route[] {
  const list =
    (of: Listing['of']) =>
    async ({ identity }: Call): Promise<Reply> => {
      const listed = await service.list(identity, { of });
      return listed.ok ? { status: 200, body: listed.items } : replyWith(listed);
    };

  async function getLift({ identity, id }: Call): Promise<Reply> {
    const listed = await service.list(identity, { of: 'lifts', lift: id });
    if (!listed.ok) return replyWith(listed);
    const [body] = listed.items;
    return body ? { status: 200, body } : replyWith(refuse('unknown_lift', `There is no lift "${id}".`));
  }

  async function change({ identity, idempotencyKey }: Call, given: object): Promise<Reply> {
    const command = parse(commandSchema, given);
    return replyWith(
      command.ok ? await service.ask(identity, { id: idempotencyKey, command: command.value }) : command,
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
      handle: list('lifts'),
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
      handle: list('banks'),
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
      handle: list('compartments'),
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
