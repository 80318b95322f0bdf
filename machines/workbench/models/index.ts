import type { TestModel } from '../testgen/model';
import { cabinModel } from './cabin';
import { compartmentModel } from './compartment';
import { doorModel } from './door';
import { riderModel } from './rider';
import { serviceModel } from './service';

/** What test generation needs for our own charts, by the names that the commands take. */
export const BUILT_IN_MODELS: Readonly<Record<string, TestModel>> = {
  cabin: cabinModel,
  service: serviceModel,
  door: doorModel,
  compartment: compartmentModel,
  rider: riderModel,
};
