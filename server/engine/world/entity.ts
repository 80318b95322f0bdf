import type { Compartment } from './compartment';
import type { Lift } from './lift';

export type Entity = Lift | Compartment;

/** The owners that are not scopes. What they own comes back by itself after a restart. */
export const BUILDING_OWNER = 'building';
export const OPERATOR_OWNER = 'operator';

export const isScope = (owner: string): boolean => owner !== BUILDING_OWNER && owner !== OPERATOR_OWNER;

/** Operators may use anything. A scope may use what it owns, and what is the building's. */
export const mayUse = (user: string, { owner }: { readonly owner: string }): boolean =>
  user === OPERATOR_OWNER || owner === user || owner === BUILDING_OWNER;
