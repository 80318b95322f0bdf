import assert from 'node:assert/strict';
import { refuse } from '../../machines/protocol/result';
import { LinkedClient } from '../../web/client/linkedClient';
import { orderedPipe, overTheWire } from '../support/virtualNetwork';
import { Process } from './process';
import { Sight } from './sightOracle';

/** The messages that fill a connection's buffers. */
const BUFFERED = 8;

/** One connection. As with TCP, nothing is lost or reordered until it breaks, and each end learns that in its own time. */
function openLine(peer) {
  const { run, identity, subscription, sight } = peer;
  const { clock, random, host, note } = run;
  const server = host.process;
  const delayMs = () => (run.isCalm ? 5 : random.between(0, peer.jitterMs));
  const [up, down] = [orderedPipe(clock, delayMs), orderedPipe(clock, delayMs)];
  const line = { told: new Map(), isOpen: true, send, cut, stopReading };
  let session = null;
  /** What waits for a peer that has stopped reading. */
  let unread = null;
  const isFull = () => unread?.length >= BUFFERED;

  function toClient(deliver) {
    if (!server.alive) return;
    const read = () => line.isOpen && peer.process.run(() => peer.line === line && deliver());
    if (!unread) down(read);
    else if (unread.push(read) === BUFFERED) note('full link', identity.id);
  }

  function stopReading(ms) {
    if (unread) return;
    unread = [];
    clock.after(ms, () => {
      unread.forEach((read) => down(read));
      unread = null;
    });
  }

  const link = {
    send(name, payload) {
      assert.ok(!isFull(), `${identity.id} reads nothing, and was sent "${name}" all the same`);
      if (name === 'sync' && server.alive) sight.sent(payload, line.told);
      const copy = overTheWire(payload);
      toClient(() => {
        if (name === 'sync') sight.received(copy);
        peer.listener.message(name, copy);
      });
    },
    get congested() {
      const isCongested = clock.now() < peer.congestedUntil;
      if (isCongested) note('congested link');
      return isCongested || isFull();
    },
    close: () => assert.fail(`${identity.id} was expelled`),
  };

  function loses(what) {
    if (peer.losesNext !== what) return false;
    peer.losesNext = null;
    note(`lost ${what}`, identity.id);
    cut();
    return true;
  }

  function send(name, payload, onAnswer) {
    const copy = overTheWire(payload);
    const isRequest = name === 'request';
    if (!line.isOpen || (isRequest && loses('request'))) return;
    const answer = (value) => {
      if (isRequest && server.alive) run.ledger.answered(`${identity.id} ${copy.id}`, value);
      if (!isRequest || !loses('answer')) toClient(() => onAnswer?.(overTheWire(value)));
    };
    up(() => server.run(() => session?.receive(name, copy, answer)));
  }

  function cut() {
    if (!host.lines.delete(line)) return;
    line.isOpen = false;
    clock.after(random.below(1500), () => up(() => server.run(() => (session?.end(), (session = null)))));
    peer.process.clock.after(random.below(300), () => peer.lose());
  }

  host.lines.add(line);
  up(() => server.run(() => (session = host.backend.connect(link, { identity, subscription }))));
  return line;
}

/** The real client, on a link that comes back by itself. */
export class Peer {
  congestedUntil = 0;
  losesNext = null;
  unanswered = 0;

  constructor(run, identity, subscription = {}) {
    Object.assign(this, { run, identity, subscription });
    this.jitterMs = run.random.pick([2, 40, 300]);
    this.process = new Process(run.clock, run.random.between(-1e6, 1e6));
    this.sight = new Sight(run, identity, subscription);
    this.client = new LinkedClient({
      clock: this.process.clock,
      requestPrefix: 'r',
      openLink: (listener) => {
        this.listener = listener;
        return {
          send: (...message) => this.line?.send(...message),
          close: () => assert.fail(`${identity.id} gave up on the server`),
        };
      },
    });
    this.dial();
  }

  dial() {
    if (this.run.host.isUp) this.line = openLine(this);
    else this.process.clock.after(250, () => this.dial());
  }

  lose() {
    this.line = null;
    this.listener.lost(refuse('unavailable'), false);
    this.process.clock.after(this.run.random.between(50, 800), () => this.dial());
  }

  ask(command) {
    this.process.run(() => {
      this.unanswered++;
      void this.client.command(command).then(() => this.unanswered--);
    });
  }

  /** Sends a message past the client, on the present connection only. */
  tell(name, payload) {
    this.process.run(() => this.line?.send(name, payload));
  }

  checkConverged() {
    assert.equal(this.unanswered, 0, `${this.identity.id} has requests without an answer`);
    assert.equal(this.client.connection, 'connected');
    this.sight.checkConverged(this.client, this.line.told);
  }
}
