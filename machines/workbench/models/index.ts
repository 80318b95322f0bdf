import type { TestModel } from '../testgen/model';
import { cabinModel } from './cabinModel';
import { compartmentModel } from './compartmentModel';
import { doorModel } from './doorModel';
import { riderModel } from './riderModel';

/** What test generation needs for our own charts, by the names that the commands take. */
export const BUILT_IN_MODELS: Readonly<Record<string, TestModel>> = {
  cabin: cabinModel,
  door: doorModel,
  compartment: compartmentModel,
  rider: riderModel,
};
