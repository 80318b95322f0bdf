import { Command } from 'commander';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseBuilding } from '../../../machines';
import { splitLine } from '../../../machines/protocol/console/line';
import { COMMANDS, usageOf } from '../../../machines/protocol/console/commands';
import { registerExec } from '../../../server/cli/exec';
import { registerExport } from '../../../server/cli/export';
import { DEMO_SCRIPTS } from '../../../server/cli/scripts/demoScripts';
import { registerSimulate } from '../../../server/cli/simulate';
import { registerTraffic } from '../../../server/cli/traffic';
import { registerValidate } from '../../../server/cli/validate';
import { codeBlocks } from '../../support/codeBlocks';
import { folderWith } from '../../support/files';
import { startServer, TOKEN } from '../../support/server';
import { startHosted } from '../../web/client/hosted';

async function run(...args) {
  const [log, error] = ['log', 'error'].map((method) =>
    vi
      .spyOn(console, method)
      .mockReset()
      .mockImplementation(() => {}),
  );
  onTestFinished(() => vi.restoreAllMocks());
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  registerExec(program);
  registerExport(program);
  registerValidate(program);
  registerSimulate(program);
  registerTraffic(program);
  await program.parseAsync(args, { from: 'user' });
  return { out: log.mock.calls.join('\n'), err: error.mock.calls.join('\n') };
}

const TOWER = `profiles: {default: {useCurves: true}}
lifts: [{id: A, floors: [{floor: 2, name: Roof, height: 7}, {floor: 5, height: 0}]}]`;

test('validate prints floors by rising height, and keeps warnings out of its JSON', async () => {
  const path = folderWith({ 'b.yaml': TOWER })('b.yaml');
  const { out, err } = await run('validate', path, '--json');
  expect(JSON.parse(out)).toMatchObject({
    profiles: { default: { cruiseSpeed: 4 } },
    lifts: [
      {
        id: 'A',
        initialFloor: 5,
        floors: [
          { floor: 5, name: '5', height: 0 },
          { floor: 2, name: 'Roof', height: 7 },
        ],
      },
    ],
  });
  expect(err).toContain('b.yaml:1:22  warning: profile "default"');
  expect((await run('validate', path)).out).toMatch(/^ +2 +Roof +7\.00 +front$/m);
});

test('simulate prints JSON Lines, in which an unknown floor is a refusal', async () => {
  const steps = '[{at: 0, do: goto, lift: A, floor: 9}, {at: 0, do: goto, lift: A, floor: 2}]';
  const path = folderWith({ 'b.yaml': TOWER, 's.yaml': `{building: b.yaml, until: 4000, steps: ${steps}}` });
  const { out } = await run('simulate', path('s.yaml'), '--json');
  expect(out.split('\n').map((line) => JSON.parse(line))).toMatchObject([
    { t: 0, step: 0, refused: 'unknown_floor' },
    { t: 0, lift: 'A', state: 'moving', floor: 5, target: 2 },
    { t: expect.closeTo(3390.625), lift: 'A', state: 'opening', height: 7 },
  ]);
});

const pageOf = (name) => readFileSync(`docs/${name}.md`, 'utf8');
const blocks = (page, language) => codeBlocks(`docs/${page}.md`, language).map((code) => code.slice(0, -1));
const block = (page, language) => blocks(page, language)[0];

test("the manual's building and scenario print the table that it shows", async () => {
  const path = folderWith({
    'tower.yaml': block('building-file', 'yaml'),
    's.yaml': block('scenarios', 'yaml'),
  });
  expect(await run('simulate', path('s.yaml'))).toEqual({ out: block('scenarios', 'text'), err: '' });
});

test("the manual's console lines run on its buildings, and it lists every command", async () => {
  for (const [building, page] of [
    ['building-file', 'console'],
    ['building-file', 'operating'],
    ['banks', 'banks'],
  ]) {
    const path = folderWith({ 'b.yaml': block(building, 'yaml') })('b.yaml');
    const { server } = await startServer({ building: path });
    const lines = blocks(page, 'sh').flatMap(
      (text) => text.match(/(?<=^hoistway )ex(ec|port)[^#>\n]*/gm) ?? [],
    );
    expect(lines).not.toEqual([]);
    for (const line of lines) {
      const words = splitLine(line).map(({ text }) => text);
      const { out, err } = await run(...words, '--url', `${server.url}/#token=${TOKEN}`);
      expect([line, err, out.length > 0]).toEqual([line, '', true]);
    }
  }
  for (const command of COMMANDS)
    expect(pageOf('console').replaceAll('\\|', '|')).toContain(usageOf(command));
});

test('export prints the running building with its retune, and only for an operator', async () => {
  const demo = 'server/cli/demo.yaml';
  const { server } = await startServer({ building: demo, scripts: DEMO_SCRIPTS });
  const link = ['--url', `${server.url}/#token=${TOKEN}`];
  await run('exec', ...link, 'profile.set default doorDwellMs 1234');
  const { building } = parseBuilding(readFileSync(demo), demo);
  const profiles = new Map(building.profiles).set('default', {
    ...building.profiles.get('default'),
    doorDwellMs: 1234,
  });
  expect(parseBuilding((await run('export', ...link)).out, 'out')).toEqual({
    building: { ...building, profiles },
    warnings: [],
  });

  onTestFinished(() => void (process.exitCode = undefined));
  expect(await run('export', '--url', `${server.url}/#token=`)).toEqual({
    out: '',
    err: expect.stringContaining('HOISTWAY_TOKEN'),
  });
  expect(process.exitCode).toBe(1);
});

test('a bare port is not taken for an address', async () => {
  await expect(run('exec', '--url', '4600', 'help')).rejects.toThrow('Give an address such as');
});

test("exec and export reach a host's Socket.IO server at a path of its own", async () => {
  const { server } = await startHosted({}, { path: '/game/io/' });
  const link = ['--url', `${server.url}#token=${TOKEN}`];
  expect((await run('exec', ...link, 'profile.set default doorDwellMs 1234')).err).toBe('');
  expect((await run('export', ...link)).out).toContain('doorDwellMs: 1234');
});

test('--limit raises a limit for every command that reads a building', async () => {
  const tall = '{lifts: [{id: A, floors: {count: 513}}, {id: C, bank: main, floors: {count: 2}}]}';
  const steps =
    'steps: [{at: 0, do: define, definition: {id: B, floors: {count: 513}}}, {at: 0, do: goto, lift: B, floor: 512}]';
  const path = folderWith({
    'b.yaml': tall,
    'named.yaml': `{building: b.yaml, ${steps}}`,
    'inline.yaml': `{building: ${tall}, ${steps}}`,
  });
  for (const [words, printed] of [
    [['validate', path('b.yaml')], 'is valid'],
    [['simulate', path('named.yaml')], 'floor 0 to 512'],
    [['simulate', path('inline.yaml')], 'floor 0 to 512'],
    [['traffic', path('b.yaml'), '--rate', '1', '--minutes', '1', '--bank', 'main'], 'delivered'],
  ]) {
    await expect(run(...words)).rejects.toThrow('513 floors are over the limit of 512');
    await expect(run(...words, '--limit', 'maxFloor=513')).rejects.toThrow('Did you mean "maxFloors"?');
    expect((await run(...words, '--limit', 'maxFloors=513')).out).toContain(printed);
  }
});

test("a scenario's size limit is a setting", async () => {
  const text = `{building: {lifts: [{id: A, floors: {count: 2}}]}}\n#${'-'.repeat(8 * 1024 * 1024)}`;
  const path = folderWith({ 's.yaml': text })('s.yaml');
  await expect(run('simulate', path)).rejects.toThrow('over the size limit of 8 MB');
  expect((await run('simulate', path, '--limit', `maxFileBytes=${text.length}`)).err).toBe('');
});
