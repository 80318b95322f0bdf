import type { Redis } from 'ioredis';
import type { Roster } from './leases';
import type { NodeMessage, Sender, ToAll } from './messages';

/** Lengths are in characters. */
const CHUNK_LENGTH = 256 * 1024;
const MAX_UNREAD = 4 * CHUNK_LENGTH;
export const MAX_BACKLOG = 1024 * CHUNK_LENGTH;

type Frame =
  | { readonly type: 'chunk'; readonly text: string; readonly index: number; readonly count: number }
  | { readonly type: 'read'; readonly length: number }
  | { readonly type: 'overrun' };

interface FlowListener {
  readonly publish: (frame: Frame) => void;
  /** The other node has stopped sending, because this one reads too slowly. */
  readonly onOverrun: () => void;
}

/**
 * Flow control for the messages between this node and one other. Pub/sub has no back-pressure, and Redis
 * disconnects a subscriber with 32 MB waiting, which joining a large service would cause. So text is sent in
 * chunks, only as fast as the receiver acknowledges them.
 */
export class FlowControl {
  private backlog: Extract<Frame, { type: 'chunk' }>[] = [];
  private backlogLength = 0;
  private unread = 0;
  private unacknowledged = 0;
  private received: string[] = [];
  private hasGivenUp = false;

  constructor(private readonly listener: FlowListener) {}

  send(whole: string): void {
    if (this.hasGivenUp) return;
    if (this.backlogLength > MAX_BACKLOG) {
      [this.hasGivenUp, this.backlog] = [true, []];
      this.listener.publish({ type: 'overrun' });
      return;
    }
    const count = Math.ceil(whole.length / CHUNK_LENGTH);
    for (let index = 0; index < count; index++) {
      const text = whole.slice(index * CHUNK_LENGTH, (index + 1) * CHUNK_LENGTH);
      this.backlog.push({ type: 'chunk', text, index, count });
    }
    this.backlogLength += whole.length;
    this.pump();
  }

  /** Returns the text that this signal completes, if any. */
  receive(frame: Frame): string | undefined {
    if (frame.type === 'overrun') this.listener.onOverrun();
    if (frame.type === 'read') {
      this.unread -= frame.length;
      this.pump();
    }
    if (frame.type !== 'chunk') return undefined;
    this.unacknowledged += frame.text.length;
    if (this.unacknowledged >= CHUNK_LENGTH) {
      this.listener.publish({ type: 'read', length: this.unacknowledged });
      this.unacknowledged = 0;
    }
    if (frame.index === 0) this.received = [];
    // If the sender has left, its first chunks may have been discarded. The text then never completes.
    return this.received.push(frame.text) === frame.count ? this.received.splice(0).join('') : undefined;
  }

  private pump(): void {
    while (this.unread < MAX_UNREAD) {
      const chunk = this.backlog.shift();
      if (!chunk) return;
      this.backlogLength -= chunk.text.length;
      this.unread += chunk.text.length;
      this.listener.publish(chunk);
    }
  }
}

const EVERYONE = 'all';
const OVERRUN = 'This node reads the other nodes\' messages too slowly. Try the option mirror: "owned"';

export interface BusOptions {
  readonly publisher: Redis;
  readonly subscriber: Redis;
  readonly sender: () => Sender;
  readonly deliver: (message: NodeMessage, from: Sender) => void;
  readonly onFailure: (cause: unknown) => void;
}

/**
 * Carries messages between nodes over Redis pub/sub, with a channel for each node and one for all. Redis keeps
 * them in order, and loses one only when a connection drops, after which that node rejoins as a new member.
 */
export class Bus {
  private readonly peers = new Map<
    string,
    { readonly flow: FlowControl; readonly version: Sender['version'] }
  >();
  private readonly outbox = new Map<string, string[]>();
  private isClosed = false;

  constructor(private readonly options: BusOptions) {
    const { subscriber, sender, onFailure } = options;
    subscriber.on('smessage', (_channel: string, json: string) => {
      try {
        this.receive(...(JSON.parse(json) as [Sender, Frame | ToAll]));
      } catch (error) {
        onFailure(error);
      }
    });
    subscriber.ssubscribe(this.channel(EVERYONE), this.channel(sender().node)).catch(onFailure);
  }

  /** A message to this same node is delivered at once. Others are batched until the next turn of the event loop. */
  post(node: string, message: NodeMessage): void {
    if (this.isClosed) return;
    const from = this.options.sender();
    if (node === from.node) {
      this.options.deliver(message, from);
      return;
    }
    if (this.outbox.size === 0) setImmediate(() => this.flush());
    const text = JSON.stringify(message);
    if (!this.outbox.get(node)?.push(text)) this.outbox.set(node, [text]);
  }

  /** Sends to every other node. It follows all earlier posts, except those that flow control is holding back. */
  announce(message: ToAll): void {
    this.flush();
    if (!this.isClosed) this.publish(EVERYONE, message);
  }

  flush(): void {
    for (const [node, messages] of this.outbox)
      this.flowTo({ node, version: this.options.sender().version }).send(`[${messages.join()}]`);
    this.outbox.clear();
  }

  dropDepartedNodes(roster: Pick<Roster, 'nodes' | 'version'>): void {
    for (const [node, { version }] of this.peers)
      if (!roster.nodes.has(node) && roster.version >= version) this.peers.delete(node);
  }

  close(): void {
    this.isClosed = true;
    this.outbox.clear();
  }

  /** All databases of a Redis share its channels, and each database is a separate service. */
  private channel(node: string): string {
    return `hoistway:${this.options.publisher.options.db ?? 0}:${node}`;
  }

  private publish(node: string, body: Frame | ToAll): void {
    const { publisher, sender, onFailure } = this.options;
    publisher.spublish(this.channel(node), JSON.stringify([sender(), body])).catch(onFailure);
  }

  private receive(from: Sender, body: Frame | ToAll): void {
    if (from.node === this.options.sender().node) return;
    const messages =
      body.type === 'rosterChanged' || body.type === 'placed'
        ? [body]
        : (JSON.parse(this.flowTo(from).receive(body) ?? '[]') as NodeMessage[]);
    for (const message of messages) if (!this.isClosed) this.options.deliver(message, from);
  }

  private flowTo({ node, version }: Sender): FlowControl {
    const known = this.peers.get(node);
    if (known) return known.flow;
    const flow = new FlowControl({
      publish: (frame) => this.publish(node, frame),
      onOverrun: () => this.options.onFailure(new Error(OVERRUN)),
    });
    this.peers.set(node, { flow, version });
    return flow;
  }
}
