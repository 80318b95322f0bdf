import { resolveBuilding } from '../../machines/building/resolveBuilding';
import { refuse } from '../../machines/protocol/result';
import { Authority } from '../../server/engine/authority';
import { resolveRiderSettings } from '../../server/engine/riderOptions';
import { Backend } from '../../server/engine/sessions/backend';
import { World } from '../../server/engine/world/world';
import { LinkedClient } from '../../web/client/linkedClient';
import { TOWER } from './server';
import { VirtualClock } from './virtualClock';

const OPERATOR = { id: 'operator', role: 'operator' };

export const overTheWire = (value) => JSON.parse(JSON.stringify(value ?? null));

/** Delivers in the order of sending, however the delays fall. */
export function orderedPipe(clock, delayMs) {
  const queue = [];
  return (deliver) => {
    queue.push(deliver);
    clock.after(delayMs(), () => queue.shift()());
  };
}

/** The real sessions and the real client, joined by ordered pipes whose delay runs on the virtual clock. */
export function virtualNetwork(file = TOWER, riderOptions = null, { startMs = 5_000_000, ...settings } = {}) {
  const clock = new VirtualClock(startMs);
  const authority = new Authority(
    World.of(resolveBuilding(file).building, clock.now(), undefined, settings),
    clock,
  );
  const backend = new Backend(authority, riderOptions && resolveRiderSettings(riderOptions));
  let clients = 0;

  /** `skew` is what the client's own clock reads beyond the server's; it can be changed later. */
  function join({
    delayMs = () => 0,
    identity = OPERATOR,
    skew = -4_321_000,
    timelines = true,
    onSent,
  } = {}) {
    const peer = { skew, client: null, cut, restore };
    let [listener, line] = [null, null];

    function restore() {
      const own = { up: orderedPipe(clock, delayMs), down: orderedPipe(clock, delayMs), session: null };
      line = own;
      const send = (name, payload) => {
        const copy = overTheWire(payload);
        onSent?.(name, copy);
        own.down(() => line === own && listener.message(name, copy));
      };
      own.session = backend.connect(
        { send, congested: false, close: cut, packed: timelines, timelines },
        { identity },
      );
    }

    function cut() {
      line?.session.end();
      line = null;
      listener.lost(refuse('unavailable'), false);
    }

    function send(name, payload, onAnswer) {
      const own = line;
      const answer = (value) => own.down(() => line === own && onAnswer?.(overTheWire(value)));
      own?.up(() => line === own && own.session.receive(name, overTheWire(payload), answer));
    }

    peer.client = new LinkedClient({
      clock: { now: () => clock.now() + peer.skew, after: (ms, callback) => clock.after(ms, callback) },
      requestPrefix: `${clients++}-`,
      openLink(given) {
        listener = given;
        return { send, close: () => line?.session.end() };
      },
    });
    restore();
    return peer;
  }

  const command = (given) => authority.request(OPERATOR, { command: given }, () => {});

  return {
    clock,
    authority,
    world: authority.world,
    join,
    command,
    rides: backend.rides,
    riders: backend.rides?.riders,
  };
}
