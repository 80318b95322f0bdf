import type { RiderHit } from './hooks';
import type { Rider, RiderState } from './rider';

interface Passage {
  readonly rider: RiderState;
  readonly lift: string;
}

/** What the host hears of riders. `rider` is as it was just afterwards. */
export interface RiderNotices {
  boarded: Passage;
  alighted: Passage;
  riderHit: RiderHit;
  riderEliminated: Omit<RiderHit, 'damage'>;
}

export type Notice = {
  [Name in keyof RiderNotices]: { readonly name: Name; readonly detail: RiderNotices[Name] };
}[keyof RiderNotices];

export type Blow = Omit<RiderHit, 'rider'>;

/** Compares each rider with what was last told of it, so that no way of boarding or dying goes untold. */
export class Notices {
  private readonly told = new WeakMap<Rider, { lift: string | null; isEliminated: boolean }>();

  constructor(private readonly tell: (notice: Notice) => void) {}

  observe(rider: Rider, blow?: Blow): void {
    const told = this.told.get(rider) ?? { lift: null, isEliminated: false };
    const [{ lift }, { isEliminated }] = [rider.body, rider.life.status];
    if (!blow && told.lift === lift && told.isEliminated === isEliminated) return;
    this.told.set(rider, { lift, isEliminated });
    const { state } = rider;
    if (told.lift !== lift && told.lift !== null)
      this.tell({ name: 'alighted', detail: { rider: state, lift: told.lift } });
    if (told.lift !== lift && lift !== null) this.tell({ name: 'boarded', detail: { rider: state, lift } });
    if (blow) this.tell({ name: 'riderHit', detail: { rider: state, ...blow } });
    const { by = null, weapon = null } = blow ?? {};
    if (isEliminated && !told.isEliminated)
      this.tell({ name: 'riderEliminated', detail: { rider: state, by, weapon } });
  }

  /** A rider who leaves the game leaves its lift too. */
  forget(rider: Rider): void {
    const lift = this.told.get(rider)?.lift ?? null;
    if (lift !== null)
      this.tell({ name: 'alighted', detail: { rider: { ...rider.state, lift: null }, lift } });
    this.told.delete(rider);
  }
}
