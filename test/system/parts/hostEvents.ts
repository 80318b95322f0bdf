import assert from 'node:assert/strict';
import { overTheWire } from '../../support/virtualNetwork';
import { Sight } from '../sightOracle';

/** What the outbox lets through to the game is held to the clients' rule for revisions, across restarts. */
export function hostEvents(run) {
  const sight = new Sight(run, { id: 'the host' });
  return {
    mustHappen: ['host event while the store fails'],
    started({ world, outbox }, process) {
      world.events.on('changed', (entity) =>
        outbox.show(entity, ({ info, status }) => {
          if (!process.alive) return;
          assert.equal(run.ledger.unstored.length, 0, `the host was told of ${info.id} before a write`);
          if (run.host.diskIsFull) run.note('host event while the store fails');
          sight.received({ lifts: [{ id: info.id, status: overTheWire(status) }] });
        }),
      );
    },
  };
}
