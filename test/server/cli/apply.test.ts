import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/files';
import { startServer, TOKEN } from '../../support/server';

const building = { profiles: { default: { cruiseSpeed: 5 } }, lifts: [{ id: 'A', floors: { count: 3 } }] };
const ANNEX = `
profiles: { default: { cruiseSpeed: 1 } }
lifts: [{ id: N, floors: { count: 2 } }]
compartments: [{ id: crate, lift: N }]`;

test('apply adds a file’s lifts and boxes, and leaves the others as they ran unless it prunes', async () => {
  const { server, api } = await startServer({ building });
  const file = folderWith({ 'annex.yaml': ANNEX })('annex.yaml');
  const env = { ...process.env, HOISTWAY_TOKEN: TOKEN };
  const apply = (...flags) =>
    new Promise((resolve) =>
      execFile(
        process.execPath,
        ['dist/cli.js', 'apply', file, '--url', server.url, ...flags],
        { env },
        (_, out, err) => resolve(out + err),
      ),
    );
  const speeds = () =>
    Promise.all(['A', 'N'].map(async (id) => (await api(`/api/lifts/${id}`)).body.tuning?.cruiseSpeed));

  expect(await apply('--dry-run')).toMatch(/Box crate: added \(on lift N\)\nLifts reached: N\.[^]*Dry run/);
  expect(await speeds()).toEqual([5, undefined]);
  expect(await apply()).toContain('Applied.');
  expect(await speeds()).toEqual([5, 1]);
  expect(await apply()).toContain('Nothing to change.');
  expect(await apply('--prune')).toContain('Lift A: removed');
  expect(await speeds()).toEqual([undefined, 1]);
});
