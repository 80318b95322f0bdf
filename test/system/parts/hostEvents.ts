import assert from 'node:assert/strict';
import { overTheWire } from '../../support/virtualNetwork';
import { Sight } from '../sightOracle';

/** What the outbox lets through to the game is held to the clients' rule for revisions, across restarts. */
export function hostEvents(run) {
  const sight = new Sight(run, { id: 'the host' });
  /** A deadline that was told while the store failed fires again after a crash, and must come out the same. */
  const unwritten = new Map();
  return {
    mustHappen: ['host event while the store fails'],
    started({ world, outbox }, process) {
      world.events.on('changed', (entity) =>
        outbox.show(entity, ({ info, status }) => {
          if (!process.alive) return;
          assert.equal(
            run.ledger.unstored.filter((entry) => 'press' in entry).length,
            0,
            `the host was told of ${info.id} before a write`,
          );
          const key = `${info.id} ${status.revision}`;
          const earlier = unwritten.get(key);
          if (earlier && earlier.process !== process) {
            assert.deepEqual(overTheWire(status), earlier.status, `the host saw ${key} with another state`);
            return;
          }
          if (run.host.diskIsFull) {
            run.note('host event while the store fails');
            unwritten.set(key, { process, status: overTheWire(status) });
          }
          sight.received({ lifts: [{ id: info.id, status: overTheWire(status) }] });
        }),
      );
    },
  };
}
