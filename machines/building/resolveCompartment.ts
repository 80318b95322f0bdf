import { DEFAULT_BOX } from '../compartment/pose';
import type { Report } from './reader/report';
import { readShape } from './reader/shape';
import { quote, suggest } from './reader/wording';
import type { CompartmentDefinition, LiftDefinition } from './building';
import { compartmentSchema } from './schema';

/** Checks one compartment. `lifts` holds undefined for a lift that has faults of its own. */
export function resolveCompartment(
  value: unknown,
  lifts: ReadonlyMap<string, LiftDefinition | undefined>,
  report: Report,
): CompartmentDefinition | undefined {
  const entry = readShape(compartmentSchema, value, report);
  if (!entry) return undefined;
  const { lift, position, bucket, ...settings } = entry;
  const box = { ...DEFAULT_BOX, ...settings };
  if (lift === undefined) return { ...box, lift: null, bucket: bucket ?? 0, position: position ?? [0, 0, 0] };

  if (position)
    report.at('position').fail('it has both a lift and a position. Keep position only for a vehicle.');
  if (!lifts.has(lift)) {
    const mend = lifts.size > 0 ? suggest(lift, [...lifts.keys()]) : 'Add it under lifts.';
    report.at('lift').fail(`there is no lift ${quote(lift)}. ${mend}`);
  }
  const carrier = lifts.get(lift);
  if (!carrier) return undefined;
  if (bucket !== undefined && bucket !== carrier.bucket) {
    report.at('bucket').fail(`its lift is in bucket ${carrier.bucket}, not ${bucket}. Leave bucket out.`);
  }
  return { ...box, lift, bucket: carrier.bucket, position: carrier.shaft.base };
}
