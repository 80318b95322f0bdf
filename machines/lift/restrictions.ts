/** The tags by which a lift's service or script restricts its cabin, for as long as it is in a state with one. */
export const RESTRICTIONS = [
  /** The cabin does not leave its floor. */
  'holdsLift',
  /** It waits with its doors open while no floor is lit. */
  'waitsOpen',
  /** Its doors open only by `holdDoors`. */
  'keepsShut',
  /** An overload does not keep its doors open. */
  'ignoresLoad',
  /** It answers no hall calls, and does not park. */
  'leavesBank',
] as const;

export type Restriction = (typeof RESTRICTIONS)[number];

export interface Restricted {
  readonly restrictions?: readonly string[] | undefined;
}

export const isRestricted = ({ restrictions }: Restricted, restriction: Restriction): boolean =>
  restrictions?.includes(restriction) ?? false;
