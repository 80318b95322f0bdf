import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../../machines/protocol/console/commands';
import { complete } from '../../../machines/protocol/console/complete';
import { quoteWord, splitLine } from '../../../machines/protocol/console/line';
import { parseLine } from '../../../machines/protocol/console/parseLine';
import { commandSchema } from '../../../machines/protocol/command';

const awkward = fc.string({ unit: fc.constantFrom(...'"\'\\ \n\t\u00a0\u001baé😀-1') });

test('any words, once quoted, are read back as they were', () => {
  fc.assert(
    fc.property(fc.array(awkward), (words) => {
      expect(splitLine(words.map(quoteWord).join(' ')).map(({ text }) => text)).toEqual(words);
    }),
    { numRuns: 2000 },
  );
});

test('any line gives a well-formed command or a printable refusal', () => {
  const word = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.constantFrom('1', '-2', '500', 'on', '1e999', '0x1F', '""', '1.5', '__proto__'),
    },
    awkward,
  );
  const name = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...COMMANDS.map((command) => command.name)) },
    word,
  );
  const changes = new Set();
  fc.assert(
    fc.property(name, fc.array(word, { maxLength: 6 }), (first, rest) => {
      const line = [first, ...rest].join(' ');
      const parsed = parseLine(line);
      if (!parsed.ok) expect(parsed.message).toMatch(/^\P{Cc}+$/u);
      else if (parsed.action.command) changes.add(commandSchema.parse(parsed.action.command).do);
      for (const completion of complete(line))
        expect(splitLine(completion.line).at(-1).text).toBe(completion.word);
    }),
    { numRuns: 5000 },
  );
  expect(changes.size).toBeGreaterThan(4);
});

test.each([
  ['elevator.gotoo A 1', 'Did you mean "elevator.goto"?'],
  ['elevator.goto A', '<floor> is missing. Usage: elevator.goto <id> <floor> [travelMs]'],
  ['elevator.call A 1', 'Did you mean "elevator.goto"?'],
  ['elevator.list 0x10', '[bucket] must be a whole number, not "0x10"'],
  ['profile.set default speed 2', '<key> must be cruiseSpeed, '],
  ['profile.set default cruiseSpeed 2,5', '<value> must be a plain number'],
  ['elevator.goto A 1 5', 'from 100 to'],
  ['elevator.power A yes', 'on or off'],
  ['elevator.pause north wing', '"wing" is one argument too many'],
  ['elevator.pause "north', 'not closed'],
  ['elevator.adopt xyz 0 0 0 3', 'hex digits'],
  ['  ', 'Give a command'],
  ['x'.repeat(2001), 'limit of 2000'],
])('bad line %# names its fault', (line, fault) => {
  expect(parseLine(line)).toEqual({ ok: false, reason: 'invalid', message: expect.stringContaining(fault) });
});

test.each([
  ['go', ['elevator.goto ']],
  ['elevator.goto ', ['elevator.goto "north wing" ']],
  ['elevator.goto "north w', ['elevator.goto "north wing" ']],
  ['elevator.goto "north wing" -', ['elevator.goto "north wing" -1 ']],
  ['elevator.lock A o', ['elevator.lock A on ', 'elevator.lock A off ']],
  ['elevator.pause A ', []],
  ['profile.set default cr', ['profile.set default cruiseSpeed ']],
])('%j completes to %j', (line, lines) => {
  const lifts = [{ id: 'north wing', floors: [-1, 2].map((floor) => ({ floor, name: '' })) }];
  expect(complete(line, { lifts }).map((completion) => completion.line)).toEqual(lines);
});

test('completion offers only the commands that the identity may run', () => {
  const identity = { id: 'v', role: 'viewer', permissions: ['elevator.pause'] };
  expect(complete('elevator.p', { identity }).map(({ word }) => word)).toEqual([
    'elevator.pause',
    'elevator.probe',
  ]);
});
