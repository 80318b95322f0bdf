import { Command } from 'commander';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { registerSimulate } from '../../../server/cli/simulate';
import { registerValidate } from '../../../server/cli/validate';
import { folderWith } from '../../support/files';

async function run(...args) {
  const [log, error] = ['log', 'error'].map((method) =>
    vi
      .spyOn(console, method)
      .mockReset()
      .mockImplementation(() => {}),
  );
  onTestFinished(() => vi.restoreAllMocks());
  const program = new Command();
  registerValidate(program);
  registerSimulate(program);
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

test("the manual's building and scenario print the table that it shows", async () => {
  const block = (page, language) =>
    readFileSync(`docs/${page}.md`, 'utf8').match(new RegExp(`\`\`\`${language}\\n([^]*?)\\n\`\`\``))[1];
  const path = folderWith({
    'tower.yaml': block('building-file', 'yaml'),
    's.yaml': block('scenarios', 'yaml'),
  });
  expect(await run('simulate', path('s.yaml'))).toEqual({ out: block('scenarios', 'text'), err: '' });
});
