import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../../server/store/format';
import { folderWith } from '../../support/files';
import building from './fixtures/building.json';
import { ADOPT, GAME, Site } from './site';

const fixture = (format) => new URL(`fixtures/format-${format}.db`, import.meta.url);
const WRITTEN_AT = 1_002_000;

test('the latest format has a fixture', () => {
  expect(existsSync(fixture(MIGRATIONS.length))).toBe(true);
});

// Users have stores like this one. Neither the file nor these values may change: add a migration.
test('a store of format 1 opens, and everything in it carries on', () => {
  const folder = folderWith({ 'hoistway.db': readFileSync(fixture(1)) })();
  const site = new Site(building, folder, {}, WRITTEN_AT);
  expect(site.warnings).toEqual([expect.stringContaining('removed "removed"')]);
  expect(site.view('moving')).toMatchObject({ state: 'moving', requested: [5, 8], remainingMs: 8000 });
  expect(site.view('paused')).toMatchObject({ state: 'paused', targetFloor: 4, remainingMs: 6000 });
  expect(site.view('open')).toMatchObject({ state: 'open', tuning: { cruiseSpeed: 2.25 } });
  expect(site.view('held').held).toBe(true);
  expect(site.view('box').boxHeight).toBeCloseTo(-0.3);
  expect(site.world.compartments.get('van').driver).toBe('pat');
  expect([...site.world.lifts.values()].slice(4).map(({ info }) => info)).toMatchObject([
    {
      owner: 'operator',
      bucket: 7,
      engineEntity: expect.stringMatching(/f{16}/i),
      tuning: { cruiseSpeed: 8 },
    },
  ]);
  expect(site.authority.audit.latest(1)).toEqual([
    { number: 11, at: WRITTEN_AT, who: 'olive', what: { do: 'pause', lift: 'paused' }, result: 'ok' },
  ]);

  site.must({ do: 'toggle', compartment: 'box' }, undefined, 'toggle-1');
  const { id } = site.must(ADOPT, GAME);
  expect(site.view(id)).toMatchObject({ activeFloor: 2, flags: { locked: true } });
  expect(site.view('crate').lift).toBe(id);
  site.must({ do: 'resume', lift: 'paused' });
  site.clock.advance(2000);
  expect(site.view('open').state).toBe('closing');
  site.restart({ downMs: 120_000 });
  expect(['moving', 'paused'].map((lift) => site.view(lift).activeFloor)).toEqual([8, 4]);
  expect(site.view('box').state).toBe('open');
});
