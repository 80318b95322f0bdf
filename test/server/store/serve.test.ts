import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defaultDataFolder } from '../../../server/cli/defaultDataFolder';
import { folderWith } from '../../support/files';
import { startServer } from '../../support/server';
import { serveProcess } from '../../support/serveProcess';

test('serve says where it stores, and locks that folder until it is killed', async () => {
  const first = await serveProcess();
  const data = join(first.cwd, '.hoistway', 'demo');
  await expect.poll(() => first.output.stderr).toContain(join('.hoistway', 'demo'));
  const second = await serveProcess(['--data', data]);
  expect(await second.exited).toBe(2);
  expect(second.output.stderr).toContain(`${data} is locked`);
  first.child.kill('SIGKILL');
  await first.exited;
  expect((await serveProcess(['--data', data])).token).toBe(first.token);
});

test('serve --memory writes nothing', async () => {
  const { cwd, url } = await serveProcess(['--memory']);
  expect([typeof url, readdirSync(cwd)]).toEqual(['string', []]);
});

test('a made token is kept for its owner alone, and a given one wins and is never stored', async () => {
  const data = folderWith({})();
  async function tokenOfRun(token) {
    const { server } = await startServer({ data, token });
    await server.close();
    return server.token;
  }
  const made = await tokenOfRun(undefined);
  expect(await tokenOfRun('given-secret')).toBe('given-secret');
  expect(await tokenOfRun(undefined)).toBe(made);
  if (process.platform !== 'win32') expect(statSync(join(data, 'operator-token')).mode & 0o777).toBe(0o600);
  for (const name of readdirSync(data))
    expect(readFileSync(join(data, name), 'latin1')).not.toContain('given-secret');
});

test('a server that fails to start lets go of its data folder', async () => {
  const data = folderWith({})();
  const port = Number(new URL((await startServer()).server.url).port);
  await expect(startServer({ data, port })).rejects.toThrow(String(port));
  await expect(startServer({ data })).resolves.toBeDefined();
});

test('each building file has its own default folder, however its path is spelt', () => {
  expect(defaultDataFolder('./tower.yaml')).toBe(join('.hoistway', 'tower.yaml'));
  expect(defaultDataFolder(join(process.cwd(), 'a/tower.yaml'))).toBe(defaultDataFolder('a/tower.yaml'));
  expect(defaultDataFolder('a/tower.yaml')).not.toBe(defaultDataFolder('b/tower.yaml'));
});
