import type { AnyActor, InspectionEvent } from 'xstate';
import { RELAY_PORT } from '../../machines/inspection/relay';
import { Publisher } from './publisher';

export interface InspectOptions {
  /** Where `hoistway inspect` listens. Default `http://127.0.0.1:4601`. */
  readonly url?: string;
}

const publishers = new Map<string, Publisher>();

function publisherFor({ url = `http://127.0.0.1:${RELAY_PORT}` }: InspectOptions): Publisher {
  const publisher = publishers.get(url) ?? new Publisher(url);
  publishers.set(url, publisher);
  return publisher;
}

/** For `createActor(machine, { inspect: inspect() })`: sends that actor and its children to `hoistway inspect`. */
export function inspect(options?: InspectOptions): (event: InspectionEvent) => void;
/** Sends an actor that already exists, and its children, to `hoistway inspect`. */
export function inspect(actor: AnyActor, options?: InspectOptions): void;
export function inspect(
  first: AnyActor | InspectOptions = {},
  options: InspectOptions = {},
): ((event: InspectionEvent) => void) | undefined {
  if ('system' in first) {
    publisherFor(options).attach(first);
    return undefined;
  }
  const publisher = publisherFor(first);
  return (event) => publisher.observe(event);
}
