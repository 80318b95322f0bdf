import { pointAt } from '../../../machines/lift/shaft';
import { clamp, distance, dot, subtract, type Vec3 } from '../../../machines/math';
import type { CompartmentSnapshot } from '../../../machines/protocol/compartment';
import type { LiftInfo } from '../../../machines/protocol/lift';
import type { Client } from '../../client/api';
import type { ClientLift } from '../../client/clientLift';

const NEAR_METRES = 120;
const MAX_NEAR = 12;
const SURVEY_MS = 500;

export interface NearLift {
  /** The same object for as long as the lift keeps its shape. */
  readonly info: LiftInfo;
  readonly lift: ClientLift;
}

export interface Near {
  readonly lifts: readonly NearLift[];
  readonly boxes: readonly CompartmentSnapshot[];
}

function metresToShaft({ shaft, floors }: LiftInfo, place: Vec3): number {
  const along = dot(subtract(place, shaft.base), shaft.up);
  return distance(place, pointAt(shaft, clamp(along, floors[0]?.height ?? 0, floors.at(-1)?.height ?? 0)));
}

const nearest = <Item>(items: Item[], metresTo: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, metres: metresTo(item) }))
    .filter(({ metres }) => metres < NEAR_METRES)
    .sort((a, b) => a.metres - b.metres)
    .slice(0, MAX_NEAR)
    .map(({ item }) => item);

const shapeOf = ({ floors, shaft, cabin }: LiftInfo): string => JSON.stringify([floors, shaft, cabin]);

/** The lifts and boxes around the rider. The whole server is looked through only twice a second. */
export class Neighbours {
  private infos: LiftInfo[] = [];
  private boxIds: string[] = [];
  private surveyedAt = -Infinity;

  constructor(private readonly client: Client) {}

  around(place: Vec3, at: number): Near {
    if (Math.abs(at - this.surveyedAt) > SURVEY_MS) this.survey(place, at);
    return {
      lifts: this.infos.flatMap((info) => {
        const lift = this.client.lifts.get(info.id, at);
        return lift ? [{ info, lift }] : [];
      }),
      boxes: this.boxIds.flatMap((id) => this.client.compartments.get(id, at) ?? []),
    };
  }

  private survey(place: Vec3, at: number): void {
    const { lifts, compartments, identity } = this.client;
    // A player is sent its own bucket alone. An operator is sent them all, and rides in the first.
    const isHere = ({ bucket }: { bucket: number }): boolean => identity.role === 'player' || bucket === 0;
    this.surveyedAt = at;
    this.infos = nearest(lifts.all(at).filter(isHere), (lift) => metresToShaft(lift, place)).map(
      (lift) => this.infos.find((info) => info.id === lift.id && shapeOf(info) === shapeOf(lift)) ?? lift,
    );
    this.boxIds = nearest(compartments.all(at).filter(isHere), ({ lift, position }) => {
      if (lift === null) return distance(position, place);
      return this.infos.some(({ id }) => id === lift) ? 0 : Infinity;
    }).map(({ id }) => id);
  }
}
