import { clientSchemas } from '../../machines/protocol/clientSchemas';
import type { Identity } from '../../machines/protocol/identity';
import {
  MAX_INSPECTION_CHANNELS,
  PROTOCOL_VERSION,
  type ClientMessages,
  type Request,
  type Subject,
} from '../../machines/protocol/messages';
import { OK, refuse, type Refusal, type Result } from '../../machines/protocol/result';
import type { Authority } from '../authority';
import { parse } from '../parse';
import { InspectionChannel } from './inspectionChannel';
import type { ServerLink } from './link';
import type { Replication } from './replication';

type Handlers = {
  [Name in keyof ClientMessages]: (
    payload: ClientMessages[Name]['payload'],
  ) => ClientMessages[Name]['answer'];
};

type Answer = (answer: unknown) => void;

const isMessageName = (name: string): name is keyof ClientMessages => Object.hasOwn(clientSchemas, name);

/** One signed-in connection. */
export class Session {
  private readonly inspections = new Map<number, InspectionChannel>();

  private readonly handlers: Handlers = {
    request: (request) => this.request(request),
    clock: () => this.authority.clock.now(),
    'xstate.inspecting': ({ channel, subjects }) => this.inspect(channel, subjects),
  };

  constructor(
    private readonly link: ServerLink,
    private readonly identity: Identity,
    private readonly authority: Authority,
    private readonly replication: Replication,
  ) {
    const now = authority.catchUp();
    link.send('welcome', { protocol: PROTOCOL_VERSION, identity, building: authority.world.name, now });
    replication.join(link);
  }

  receive(name: string, payload: unknown, answer: Answer): void {
    if (isMessageName(name)) this.handle(name, payload, answer);
    else this.expel(refuse('invalid', `There is no message "${name.slice(0, 64)}".`), answer);
  }

  end(): void {
    this.replication.leave(this.link);
    for (const inspection of this.inspections.values()) inspection.close();
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it ties schema to handler
  private handle<Name extends keyof ClientMessages>(name: Name, payload: unknown, answer: Answer): void {
    const parsed = parse(clientSchemas[name], payload ?? null);
    if (parsed.ok) answer(this.handlers[name](parsed.value));
    else this.expel(parsed, answer);
  }

  private expel(refusal: Refusal, answer: Answer): void {
    answer(refusal);
    this.link.close();
  }

  private request(request: Request): Result {
    const result = this.authority.request(this.identity, request);
    // The update goes first, so whoever awaits the answer already sees its effect.
    this.replication.flush(this.link);
    return result;
  }

  private inspect(channel: number, subjects: readonly Subject[]): Result {
    if (this.identity.role === 'player') return refuse('forbidden', 'Players cannot inspect charts.');
    this.inspections.get(channel)?.close();
    this.inspections.delete(channel);
    if (subjects.length === 0) return OK;
    if (this.inspections.size === MAX_INSPECTION_CHANNELS) return refuse('limit_reached');
    const { world, clock } = this.authority;
    const entities = subjects.flatMap(
      ({ kind, id }) => (kind === 'lift' ? world.lifts : world.compartments).get(id) ?? [],
    );
    this.authority.catchUp();
    this.inspections.set(channel, new InspectionChannel(channel, entities, this.link, clock));
    return OK;
  }
}
