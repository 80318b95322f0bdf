import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const cwd = mkdtempSync(join(tmpdir(), 'hoistway-traffic-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const car = (id, spacing = 3.5) => ({ id, bank: 'main', capacity: 6, floors: { count: 6, spacing } });

function traffic(lifts, ...flags) {
  writeFileSync(join(cwd, 'b.json'), JSON.stringify({ name: '<b>&', lifts }));
  return spawnSync(
    process.execPath,
    [resolve('dist/cli.js'), 'traffic', 'b.json', '--minutes', '10', ...flags],
    { cwd, encoding: 'utf8' },
  );
}

test('everyone is delivered, the same way each time, and names stay text in the CSV and the plot', () => {
  const flags = [
    '--pattern',
    'interfloor',
    '--rate',
    '20',
    '--seed',
    '7',
    '--json',
    '--csv',
    'results/j.csv',
    '--plot',
    'p.svg',
  ];
  const [first, second] = [1, 2].map(() => traffic([car('=A"'), car('B')], ...flags));
  expect([first.status, first.stdout]).toEqual([0, second.stdout]);
  const { arrived, delivered, meanWaitS } = JSON.parse(first.stdout);
  const rows = readFileSync(join(cwd, 'results/j.csv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(','));
  expect([delivered, rows.length]).toEqual([arrived, arrived]);
  expect(rows.reduce((sum, row) => sum + Number(row[4]), 0) / rows.length).toBeCloseTo(meanWaitS, 2);
  expect(new Set(rows.map((row) => row[3]))).toEqual(new Set([`"'=A"""`, '"B"']));
  expect(readFileSync(join(cwd, 'p.svg'), 'utf8')).toContain('&#60;b&#62;&#38;');
});

test('a rate that the bank cannot carry ends with a message', () => {
  const { status, stderr } = traffic([car('A')], '--rate', '9000');
  expect([status, stderr]).toEqual([1, expect.stringContaining('cannot carry 9000 people')]);
});

test('the building file is never written over, under any name', () => {
  symlinkSync('b.json', join(cwd, 'link'));
  for (const flags of [
    ['--csv', 'b.json'],
    ['--plot', 'link'],
  ]) {
    const { status, stderr } = traffic([car('A')], '--rate', '10', ...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining('This is the building file')]);
    expect(JSON.parse(readFileSync(join(cwd, 'b.json'), 'utf8')).lifts).toEqual([car('A')]);
  }
});

test.each([
  [[car('A'), car('B', 4)], [], 'floor 1 is at z = 4 m here, but at z = 3.5 m in lift "A"'],
  [[car('A')], ['--bank', 'mian'], '"main"'],
  [[car('A')], ['--entrance', '9'], 'floor 9'],
  [[car('A')], ['--minutes', '0'], 'above 0'],
  [[car('A')], ['--csv', 'both', '--plot', './both'], 'This is the CSV file'],
  [[car('A')], ['--csv', '.'], 'on a directory'],
])('bad input %# is named', (lifts, flags, cause) => {
  const { status, stderr } = traffic(lifts, '--rate', '10', ...flags);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
