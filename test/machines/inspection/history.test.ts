import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { History, HISTORY_LIMITS } from '../../../machines/workbench/inspection/history';
import { readRecording, writeRecording } from '../../../machines/workbench/inspection/recording';

const QUIET = {
  event: null,
  sender: null,
  active: [],
  transitions: [],
  emitted: [],
  timers: [],
  record: null,
};
const actor = (id) => ({ type: 'actor', actor: { id, name: id, parent: null, chart: null, entity: null } });
const step = (id, at, context = {}) => ({
  type: 'step',
  step: { ...QUIET, actor: id, at, context, status: 'active' },
});
const labels = (entries) => entries.map(({ step }) => `${step.actor}${step.at}`);

function tapeOf(events, limits = {}) {
  const history = new History({ ...HISTORY_LIMITS, ...limits });
  for (const event of events) history.add(event);
  return history.tape();
}

test('a full history drops old steps and keeps the last state of each actor', () => {
  const tape = tapeOf([actor('a'), actor('b'), step('a', 1), ...[2, 3, 4, 5].map((at) => step('b', at))], {
    steps: 2,
  });
  expect([labels(tape.earlier), labels(tape.entries), tape.dropped]).toEqual([['a1', 'b3'], ['b4', 'b5'], 3]);
});

test('large contexts are bounded in bytes', () => {
  const steps = [1, 2, 3, 4, 5].map((at) => step('a', at, { text: 'x'.repeat(1000) }));
  expect(labels(tapeOf([actor('a'), ...steps], { bytes: 4000 }).entries)).toEqual(['a4', 'a5']);
});

test('a stopped actor makes room before one that runs', () => {
  const stop = { type: 'stop', actor: 'b', at: 3 };
  const events = [actor('a'), step('a', 1), actor('b'), step('b', 2), stop, actor('c'), step('c', 4)];
  expect(labels(tapeOf(events, { actors: 2 }).entries)).toEqual(['a1', 'c4']);
});

const recording = {
  tape: tapeOf([actor('é'), step('é', 1, JSON.parse('{"__proto__":"e\\u0301"}'))]),
  endsAt: 9,
};
const text = writeRecording(recording);

test.each([
  ['as saved', Buffer.from(text)],
  ['with a BOM and CRLF', Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['as UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('a recording opens unchanged %s', (_how, bytes) => {
  expect(readRecording(bytes, 'r.json')).toEqual(recording);
});

test.each([
  ['version 2', text.replace('"version": 1', '"version": 2')],
  ['damaged or cut short', text.slice(0, -20)],
  ['steps.0.actor is missing or wrong', text.replace('"actor":0', '"actor":7')],
  ['not a recording', 'lifts: []'],
  [/^.*cut short.*$/, text.replace('"dropped": ', '"dropped": NaN')],
  ['at most 64 MB', new Uint8Array(64_000_001)],
])('a bad file is refused: %s', (message, content) => {
  expect(() => readRecording(content, 'r.json')).toThrow(message);
});

test('a version 1 recording still opens', () => {
  const { tape } = readRecording(readFileSync(new URL('version1.recording.json', import.meta.url)), 'v1');
  expect(tape.entries.map(({ step }) => step.active.at(-1))).toEqual(['lamp.off', 'lamp.on']);
  expect(tape.entries[1].actor.chart.transitions[0].event).toBe('FLIP');
});
