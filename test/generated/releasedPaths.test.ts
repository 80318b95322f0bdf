import { expect, test } from 'vitest';
import { cabinMachine } from '../../machines';
import { SAMPLE_PROFILE, SAMPLE_STOPS } from '../../machines/workbench/models/samples';
import { pathPlayer } from '../../machines/workbench/testgen/pathPlayer';
import paths from './released.paths.json';

const model = { input: { stops: SAMPLE_STOPS, profile: SAMPLE_PROFILE } };

// Users' files name a transition by its place among its event's candidates, so a new one must go last.
test("the paths of the release's `hoistway testgen cabin` take the same transitions", async () => {
  expect(paths.length).toBeGreaterThan(0);
  for (const steps of paths) await pathPlayer({ machine: cabinMachine, model, expect })(steps);
});
