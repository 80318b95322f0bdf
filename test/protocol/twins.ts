import { resolveBuilding } from '../../machines/building/resolveBuilding';
import { Authority } from '../../server/engine/authority';
import { Replication } from '../../server/engine/sessions/replication';
import { VirtualClock } from '../support/virtualClock';
import { World } from '../../server/engine/world/world';
import { LinkedClient } from '../../web/client/linkedClient';
import { overTheWire } from '../support/virtualNetwork';

const OPERATOR = { id: 'operator', role: 'operator' };
/** A time of the size that a real server's clock gives, where a double has only 12 bits left for the fraction. */
export const TODAY = 1_790_000_000_000.123;

/** The real client, fed by hand. */
export function fedClient(clock) {
  const fed = { lost: null, updates: [] };
  fed.client = new LinkedClient({
    clock,
    requestPrefix: '',
    openLink: (listener) => ((fed.hear = listener.message), { send() {}, close() {} }),
  });
  fed.client.ready.catch(() => {});
  fed.client.on('connection', (_state, cause) => (fed.lost = cause ?? null));
  fed.client.on('updated', ({ id, revision }) => fed.updates.push([id, revision]));
  return fed;
}

/** A real world, whose clients come in pairs that are treated alike: one plain and one packed. */
export function twinWorld(file, startAt = TODAY) {
  const clock = new VirtualClock(startAt);
  const authority = new Authority(World.of(resolveBuilding(file).building, clock.now()), clock);
  const replication = new Replication(authority);

  function join(identity = OPERATOR) {
    const twins = { congested: false };
    const twin = (packed) => {
      const one = Object.assign(fedClient(clock), { messages: [] });
      one.link = {
        packed,
        get congested() {
          return twins.congested;
        },
        send(name, payload) {
          one.messages.push([name, overTheWire(payload)]);
          one.hear(name, overTheWire(payload));
        },
      };
      one.stream = replication.join(one.link, identity, {});
      return one;
    };
    const both = [twin(false), twin(true)];
    return Object.assign(twins, {
      plain: both[0],
      packed: both[1],
      flush: () => both.forEach(({ stream }) => replication.flush(stream)),
      startAgain() {
        for (const one of both) {
          replication.leave(one.stream);
          one.stream = replication.join(one.link, identity, {});
        }
      },
    });
  }

  function command(given) {
    let answer;
    authority.request(
      { id: 'operator', role: 'operator' },
      { command: given },
      (result) => (answer = result),
    );
    return answer;
  }

  return { clock, world: authority.world, join, command };
}
