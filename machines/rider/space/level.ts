import Flatbush from 'flatbush';
import * as z from 'zod/mini';
import type { Vec3 } from '../../math';
import { coordinateSchema, pointSchema, xyz } from '../../protocol/fields';
import { bare, type Solid } from './solid';

/** A box of the host's own, such as a wall or a ramp. */
export interface Block {
  /** The middle of its underside. */
  readonly position: Vec3;
  readonly size: Vec3;
  /** Degrees anticlockwise about z. */
  readonly yaw?: number | undefined;
  /** Metres that its top rises for each along its own x. `size` gives the height at the middle. */
  readonly slope?: number | undefined;
}

/** What there is to walk on besides the lifts and their landings. */
export interface Level {
  /** The height of an endless ground plane, or null for none. */
  readonly ground: number | null;
  readonly blocks: readonly Block[];
  /** False leaves landings to the level: lifts then bring only their shaft walls and doors. */
  readonly landings?: boolean | undefined;
}

export const FLAT_LEVEL: Level = { ground: 0, blocks: [] };

const extent = z.number().check(z.gt(0), z.lte(1e6));

export const blockSchema = z.object({
  position: pointSchema,
  size: xyz(extent),
  yaw: z.optional(z.number()),
  slope: z.optional(z.number()),
});

export const levelSchema: z.ZodMiniType<Level> = z.object({
  ground: z.nullable(coordinateSchema),
  blocks: z.array(blockSchema),
  landings: z.optional(z.boolean()),
});

function solidOf({ position: [x, y, z], size, yaw = 0, slope = 0 }: Block): Solid {
  const angle = (yaw * Math.PI) / 180;
  return {
    x,
    y,
    cos: Math.cos(angle),
    sin: Math.sin(angle),
    halfX: size[0] / 2,
    halfY: size[1] / 2,
    bottom: z,
    top: z + size[2],
    slope,
  };
}

export const blockOf = ({ x, y, cos, sin, halfX, halfY, bottom, top }: Solid): Block & { yaw: number } => ({
  position: [x, y, bottom],
  size: [2 * halfX, 2 * halfY, top - bottom],
  yaw: (Math.atan2(sin, cos) * 180) / Math.PI,
});

/** Thin, so that a basement fits under it. */
const groundAt = (top: number): Solid => ({
  x: 0,
  y: 0,
  cos: 1,
  sin: 0,
  halfX: 1e9,
  halfY: 1e9,
  bottom: top - 0.25,
  top,
  slope: 0,
});

interface LevelSolids {
  readonly ground: Solid | null;
  readonly blocks: readonly Solid[];
  /** Null without blocks, since Flatbush takes no empty list. */
  readonly index: Flatbush | null;
}

function indexOf(blocks: readonly Solid[]): Flatbush {
  const index = new Flatbush(blocks.length);
  for (const block of blocks) {
    // This holds the block however it is turned, and the millimetre keeps rounding from losing it.
    const span = block.halfX + block.halfY + 0.001;
    index.add(block.x - span, block.y - span, block.x + span, block.y + span);
  }
  index.finish();
  return index;
}

const built = new WeakMap<Level, LevelSolids>();

export function levelSolids(level: Level): LevelSolids {
  const known = built.get(level);
  if (known) return known;
  const blocks = level.blocks.map(solidOf).map(bare);
  const solids = {
    ground: level.ground === null ? null : bare(groundAt(level.ground)),
    blocks,
    index: blocks.length > 0 ? indexOf(blocks) : null,
  };
  built.set(level, solids);
  return solids;
}

/** Seen from above. They come in the level's order, since the order of pushes decides where a rider ends up. */
export function blocksNear(level: Level, [x, y]: Vec3, reach: number): Solid[] {
  const { blocks, index } = levelSolids(level);
  const near: Solid[] = [];
  for (const place of index?.search(x - reach, y - reach, x + reach, y + reach).sort((a, b) => a - b) ?? []) {
    const block = blocks[place];
    if (block && Math.hypot(x - block.x, y - block.y) <= block.halfX + block.halfY + reach) near.push(block);
  }
  return near;
}
