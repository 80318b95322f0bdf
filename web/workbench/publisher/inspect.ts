import type { AnyActor, InspectionEvent } from 'xstate';
import { InputError } from '../../../machines/errors';
import { RELAY_PORT } from '../../../machines/workbench/inspection/relay';
import type { ActorLike } from '../../../machines/workbench/anyXState';
import { Publisher } from './publisher';

interface InspectOptions {
  /** Where `hoistway inspect` listens. Default `http://127.0.0.1:4601`. */
  readonly url?: string;
  /** Keys whose values stay in the program, at any depth of context, events, input, output and errors. */
  readonly redact?: readonly string[];
}

const publishers = new Map<string, Publisher>();

const isActor = (value: object): value is AnyActor => 'system' in value;

const isKeyList = (value: unknown): boolean =>
  Array.isArray(value) && value.every((key) => typeof key === 'string');

/** XState's events name the actor itself, which a store such as Vue's hands out only wrapped in a proxy. */
const behindProxy = (actor: AnyActor): AnyActor =>
  (Object.getOwnPropertyDescriptor(actor, 'ref')?.value as AnyActor | undefined) ?? actor;

function publisherFor({ url = `http://127.0.0.1:${RELAY_PORT}`, redact = [] }: InspectOptions): Publisher {
  if (!/^https?:\/\/./i.test(url)) {
    throw new InputError(
      `The inspector's url must be the address that \`hoistway inspect\` prints, such as http://127.0.0.1:${RELAY_PORT}.`,
    );
  }
  if (!isKeyList(redact)) {
    throw new InputError("The inspector's redact must be a list of keys, such as ['password', 'token'].");
  }
  const publisher = publishers.get(url) ?? new Publisher(url);
  publishers.set(url, publisher);
  for (const key of redact) publisher.hidden.add(key);
  return publisher;
}

/** For `createActor(machine, { inspect: inspect() })`: sends that actor and its children to `hoistway inspect`. */
export function inspect(options?: InspectOptions): (event: { readonly type: string }) => void;
/** Sends an actor that already exists, and its children, to `hoistway inspect`. */
export function inspect(actor: ActorLike, options?: InspectOptions): void;
export function inspect(
  first: ActorLike | InspectOptions = {},
  options: InspectOptions = {},
): ((event: { readonly type: string }) => void) | undefined {
  if (isActor(first)) {
    publisherFor(options).attach(behindProxy(first));
    return undefined;
  }
  const publisher = publisherFor(first as InspectOptions);
  return (event) => publisher.observe(event as InspectionEvent);
}
