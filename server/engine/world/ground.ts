import { pointAt } from '../../../machines/lift/shaft';
import { groundDistance, type Vec3 } from '../../../machines/math';
import { CHUNK_METRES, chunkOf } from '../../../machines/protocol/lift';
import type { Entity } from './entity';

/** An entity on the ground plane. A tilted or level shaft is a line there, and anything else a point. */
interface Footprint {
  readonly entity: Entity;
  readonly x: number;
  readonly y: number;
  readonly alongX: number;
  readonly alongY: number;
}

const line = (entity: Entity, [x, y]: Vec3, to: Vec3): Footprint => ({
  entity,
  x,
  y,
  alongX: to[0] - x,
  alongY: to[1] - y,
});

/** A line is filed under the chunk of a point this often, so a search looks half of it further. */
const STRIDE_METRES = CHUNK_METRES / 2;

function footprintOf(entity: Entity): Footprint {
  const onGround = entity.kind === 'compartment' ? (entity.carrier ?? entity) : entity;
  if (onGround.kind === 'compartment') return line(entity, onGround.info.position, onGround.info.position);
  const { shaft } = onGround.info;
  return line(entity, shaft.base, pointAt(shaft, shaft.length));
}

const distanceTo = ({ x, y, alongX, alongY }: Footprint, position: Vec3): number =>
  groundDistance(position[0] - x, position[1] - y, alongX, alongY);

/** Chunks that are 4,000 km apart share a key. That does no harm, since what is found is then measured. */
const chunkKey = (chunkX: number, chunkY: number): number => ((chunkX & 0x7fff) << 15) | (chunkY & 0x7fff);

function chunksUnder({ x, y, alongX, alongY }: Footprint): Set<number> {
  const strides = Math.ceil(Math.hypot(alongX, alongY) / STRIDE_METRES);
  const keys = new Set<number>();
  for (let index = 0; index <= strides; index++) {
    const share = strides === 0 ? 0 : index / strides;
    keys.add(chunkKey(chunkOf(x + alongX * share), chunkOf(y + alongY * share)));
  }
  return keys;
}

interface Bucket {
  readonly placed: Map<Entity, Footprint>;
  readonly chunks: Map<number, Set<Footprint>>;
}

function unfile({ chunks }: Bucket, footprint: Footprint): void {
  for (const key of chunksUnder(footprint)) {
    const chunk = chunks.get(key);
    if (chunk?.delete(footprint) && chunk.size === 0) chunks.delete(key);
  }
}

/** Finds entities by bucket and place. An entity never changes its bucket. */
export class Ground {
  /** Rises whenever a search might find something else. */
  revision = 0;
  private readonly buckets = new Map<number, Bucket>();

  place(entity: Entity): void {
    this.revision++;
    const bucket: Bucket = this.buckets.get(entity.info.bucket) ?? { placed: new Map(), chunks: new Map() };
    this.buckets.set(entity.info.bucket, bucket);
    const { placed, chunks } = bucket;
    const before = placed.get(entity);
    if (before) unfile(bucket, before);
    const footprint = footprintOf(entity);
    placed.set(entity, footprint);
    for (const key of chunksUnder(footprint)) chunks.set(key, (chunks.get(key) ?? new Set()).add(footprint));
  }

  remove(entity: Entity): void {
    this.revision++;
    const bucket = this.buckets.get(entity.info.bucket);
    const footprint = bucket?.placed.get(entity);
    if (!bucket || !footprint) return;
    unfile(bucket, footprint);
    bucket.placed.delete(entity);
    if (bucket.placed.size === 0) this.buckets.delete(entity.info.bucket);
  }

  /** In the order in which they came. */
  inBucket(bucket: number): Iterable<Entity> {
    return this.buckets.get(bucket)?.placed.keys() ?? [];
  }

  /** Infinite for an entity that has gone, or is in another bucket. */
  distance(entity: Entity, bucket: number, position: Vec3): number {
    const footprint = this.buckets.get(bucket)?.placed.get(entity);
    return footprint ? distanceTo(footprint, position) : Infinity;
  }

  near(bucket: number, position: Vec3, radius: number): Set<Entity> {
    const found = new Set<Entity>();
    const chunks = this.buckets.get(bucket)?.chunks;
    if (!chunks) return found;
    const [x, y] = position;
    const reach = radius + STRIDE_METRES / 2;
    for (let chunkX = chunkOf(x - reach); chunkX <= chunkOf(x + reach); chunkX++) {
      for (let chunkY = chunkOf(y - reach); chunkY <= chunkOf(y + reach); chunkY++) {
        const chunk = chunks.get(chunkKey(chunkX, chunkY));
        if (!chunk) continue;
        for (const footprint of chunk)
          if (distanceTo(footprint, position) <= radius) found.add(footprint.entity);
      }
    }
    return found;
  }
}
