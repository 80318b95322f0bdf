import { pointAt } from '../../machines/lift/shaft';
import { CHUNK_METRES, chunkOf } from '../../machines/protocol/chunk';
import { clamp } from '../../machines/scalar';
import type { Vec3 } from '../../machines/vector';
import type { Entity } from './entity';

/** An entity on the ground plane. A tilted or level shaft is a line there, and anything else a point. */
interface Footprint {
  readonly x: number;
  readonly y: number;
  readonly alongX: number;
  readonly alongY: number;
}

const line = ([x, y]: Vec3, to: Vec3): Footprint => ({ x, y, alongX: to[0] - x, alongY: to[1] - y });

/** A line is filed under the chunk of a point this often, so a search looks half of it further. */
const STRIDE_METRES = CHUNK_METRES / 2;

function footprintOf(entity: Entity): Footprint {
  if (entity.kind === 'compartment') {
    return entity.carrier ? footprintOf(entity.carrier) : line(entity.info.position, entity.info.position);
  }
  const { shaft } = entity.info;
  return line(shaft.base, pointAt(shaft, shaft.length));
}

function distanceTo({ x, y, alongX, alongY }: Footprint, position: Vec3): number {
  const squared = alongX * alongX + alongY * alongY;
  const offX = position[0] - x;
  const offY = position[1] - y;
  const share = squared === 0 ? 0 : clamp((offX * alongX + offY * alongY) / squared, 0, 1);
  return Math.sqrt((offX - alongX * share) ** 2 + (offY - alongY * share) ** 2);
}

const chunkKey = (bucket: number, chunkX: number, chunkY: number): string => `${bucket} ${chunkX} ${chunkY}`;

function chunksUnder({ x, y, alongX, alongY }: Footprint, bucket: number): string[] {
  const strides = Math.ceil(Math.hypot(alongX, alongY) / STRIDE_METRES);
  return Array.from({ length: strides + 1 }, (_, index) => {
    const share = strides === 0 ? 0 : index / strides;
    return chunkKey(bucket, chunkOf(x + alongX * share), chunkOf(y + alongY * share));
  });
}

/** Finds entities by bucket and place. */
export class Ground {
  private readonly chunks = new Map<string, Set<Entity>>();
  private readonly placed = new Map<Entity, { readonly footprint: Footprint; readonly keys: string[] }>();

  place(entity: Entity): void {
    this.remove(entity);
    const footprint = footprintOf(entity);
    const keys = chunksUnder(footprint, entity.info.bucket);
    this.placed.set(entity, { footprint, keys });
    for (const key of keys) this.chunks.set(key, (this.chunks.get(key) ?? new Set()).add(entity));
  }

  remove(entity: Entity): void {
    for (const key of this.placed.get(entity)?.keys ?? []) {
      const chunk = this.chunks.get(key);
      if (chunk?.delete(entity) && chunk.size === 0) this.chunks.delete(key);
    }
    this.placed.delete(entity);
  }

  /** Infinite for an entity that has gone, or is in another bucket. */
  distance(entity: Entity, bucket: number, position: Vec3): number {
    const footprint = entity.info.bucket === bucket ? this.placed.get(entity)?.footprint : undefined;
    return footprint ? distanceTo(footprint, position) : Infinity;
  }

  near(bucket: number, position: Vec3, radius: number): Set<Entity> {
    const [x, y] = position;
    const reach = radius + STRIDE_METRES / 2;
    const found = new Set<Entity>();
    for (let chunkX = chunkOf(x - reach); chunkX <= chunkOf(x + reach); chunkX++) {
      for (let chunkY = chunkOf(y - reach); chunkY <= chunkOf(y + reach); chunkY++) {
        for (const entity of this.chunks.get(chunkKey(bucket, chunkX, chunkY)) ?? []) {
          if (this.distance(entity, bucket, position) <= radius) found.add(entity);
        }
      }
    }
    return found;
  }
}
