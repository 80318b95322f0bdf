import * as z from 'zod/mini';
import { OWN_KEY_PREFIX } from './reader/shape';
import { buildingSchema } from './schema';

/** The building schema for editors, in draft 7 because they all read that. */
export const buildingJsonSchema = (): object => ({
  title: 'Hoistway building',
  ...z.toJSONSchema(buildingSchema, {
    target: 'draft-7',
    override({ jsonSchema }) {
      if (jsonSchema.additionalProperties === false)
        jsonSchema.patternProperties = { [`^${OWN_KEY_PREFIX}`]: {} };
    },
  }),
});
