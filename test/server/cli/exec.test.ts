import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';
import { startServer, TOKEN } from '../../support/server';
import { serveProcess } from '../../support/serveProcess';

const exec = (url, args, token = TOKEN) =>
  new Promise((resolve) => {
    const env = { ...process.env, HOISTWAY_TOKEN: token };
    execFile(process.execPath, ['dist/cli.js', 'exec', '--url', url, ...args], { env }, (error, out, err) =>
      resolve({ code: error?.code ?? 0, out, err }),
    );
  });

const building = {
  lifts: [{ id: 'north wing', floors: { count: 3, spacing: 3, first: -2 }, initialFloor: 0 }],
};

test('exec takes ids with spaces and negative numbers, and prints a table or JSON', async () => {
  const { server } = await startServer({ building });
  await server.scope('\u001b[2J').adopt({ engineEntity: '1', position: [0, 0, 0], floorCount: 2 });
  expect(await exec(server.url, ['elevator.goto', 'north wing', '-2'])).toEqual({
    code: 0,
    out: 'Done.\n',
    err: '',
  });
  const [plain, json] = await Promise.all([
    exec(server.url, ['elevator.list']),
    exec(server.url, ['elevator.list', '--json']),
  ]);
  expect(plain.out).toMatch(/north wing +0 +moving +0 +-2/);
  expect(plain.out).toContain('\\u001b[2J');
  expect(JSON.parse(json.out).table.rows[1]).toContain('\u001b[2J');
}, 30_000);

test('exec exits with 1 for a refusal or no server, and with 2 for bad usage', async () => {
  const { server } = await startServer({ building });
  const ends = (code, words) => ({ code, out: '', err: expect.stringContaining(words) });
  expect(await exec(server.url, ['elevator.pause', 'north wing'], '')).toEqual(ends(1, 'HOISTWAY_TOKEN'));
  expect(await exec(server.url, ['elevator.lsit'])).toEqual(ends(2, 'Did you mean "elevator.list"?'));
  await server.close();
  expect(await exec(server.url, ['elevator.list'])).toEqual(ends(1, 'No server answers'));
}, 30_000);

test('serve takes limits, and logs without the token', async () => {
  const { url, token, output, child, exited } = await serveProcess([
    '--limit',
    'maxFloors=100',
    '--limit',
    'reachMetres=2.5',
  ]);
  expect((await exec(`${url}/#token=${token}`, ['elevator.adopt 1 0 0 0 101'], '')).err).toContain('100');
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
  expect(output.stderr).toMatch(/"msg":"Started"[^]*"msg":"Operator command"[^]*"msg":"Stopped"/);
  expect(output.stderr).not.toContain(token);
}, 30_000);
