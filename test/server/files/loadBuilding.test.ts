import { expect, test } from 'vitest';
import { InputError } from '../../../machines/errors';
import { pointAt } from '../../../machines/lift/shaft';
import { DEMO_BUILDING_PATH } from '../../../server/cli/demo';
import { loadBuilding } from '../../../server/store/inputFiles';
import { folderWith } from '../../support/files';

test('the demo has no warnings, and each of its shafts stands clear with a landing on the street', async () => {
  const { building, warnings } = await loadBuilding(DEMO_BUILDING_PATH);
  expect(warnings).toEqual([]);
  expect(building.compartments.map(({ lift }) => lift)).toEqual(['freight', null]);
  let lastX = -Infinity;
  for (const { shaft, floors } of building.lifts) {
    expect(floors.map(({ height }) => pointAt(shaft, height)[2])).toContain(0);
    expect(shaft.base[0] - lastX).toBeGreaterThanOrEqual(4);
    lastX = pointAt(shaft, shaft.length)[0];
  }
});

test('a file that cannot be read is an input error that says why', async () => {
  const path = folderWith({ 'big.yaml': `lifts: []\n#${' '.repeat(8 * 1024 * 1024)}` });
  await expect(loadBuilding(path('none.yaml'))).rejects.toThrow(InputError);
  await expect(loadBuilding(path('none.yaml'))).rejects.toThrow('none.yaml  There is no such file');
  await expect(loadBuilding(path())).rejects.toThrow('This is a folder');
  await expect(loadBuilding(path('big.yaml'))).rejects.toThrow('over the size limit of 8 MB');
});
