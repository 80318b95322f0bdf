import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readRecording } from '../../../machines/workbench/inspection/recording';

test('millions of tiny lists are refused unread', () => {
  expect(() => readRecording(`[${'[],'.repeat(3_000_000)}0]`, 'r.json')).toThrow(
    'over 3000000 lists and maps',
  );
});

test('a flood of faults is refused for its first', () => {
  const file = JSON.parse(readFileSync('test/machines/inspection/version1.recording.json', 'utf8'));
  file.steps[0].active = ['idle'].concat(Array(1_000_000).fill(0));
  expect(() => readRecording(JSON.stringify(file), 'r.json')).toThrow('steps.0.active.1 is missing or wrong');
});
