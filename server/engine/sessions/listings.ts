import { compartmentSnapshot } from '../../../machines/protocol/compartment';
import type { Identity } from '../../../machines/protocol/identity';
import { liftSnapshot } from '../../../machines/protocol/lift';
import type { Result } from '../../../machines/protocol/result';
import type { Authority } from '../authority';
import { describeBanks } from '../world/banks/banks';
import { interestOf } from '../world/interest';
import type { Lift } from '../world/lift';
import type { World } from '../world/world';

export interface Listing {
  readonly of: 'lifts' | 'banks' | 'compartments';
  /** Narrows it to this lift. */
  readonly lift?: string;
}

function liftsSeenBy(world: World, identity: Identity, id: string | undefined): Lift[] {
  if (id === undefined) return [...interestOf(world, identity)].filter((entity) => entity.kind === 'lift');
  const lift = world.lifts.get(id);
  return lift && (identity.role !== 'player' || interestOf(world, identity, {}, [lift]).has(lift))
    ? [lift]
    : [];
}

function itemsOf(world: World, identity: Identity, { of, lift }: Listing, now: number): unknown[] {
  if (of === 'compartments') {
    const boxes = [...interestOf(world, identity)].filter((entity) => entity.kind === 'compartment');
    return boxes.map(({ info, shownStatus }) => compartmentSnapshot(info, shownStatus, now));
  }
  const lifts = liftsSeenBy(world, identity, lift);
  if (of === 'banks') return describeBanks(lifts);
  return lifts.map(({ info, shownStatus }) => liftSnapshot(info, shownStatus, now));
}

/** What someone can see just now, for the routes. */
export const readListing = (
  authority: Authority,
  identity: Identity,
  listing: Listing,
): Result<{ items: unknown[] }> => ({
  ok: true,
  items: itemsOf(authority.world, identity, listing, authority.present()),
});
