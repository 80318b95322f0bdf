import {
  AdditiveBlending,
  BoxGeometry,
  BufferAttribute,
  Color,
  DataTexture,
  Group,
  LinearFilter,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  Quaternion,
  Sprite,
  Vector3,
  type BufferGeometry,
  type Material,
  type Object3D,
  type Texture,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { topAt, type Solid } from '../../../../machines/rider/space/solid';
import type { Vec3 } from '../../../../machines/math';

/** `matt` takes the sky's light, `glow` gives its own, and `pool` is light falling on a surface. */
type Finish = 'matt' | 'glow' | 'glass' | 'pool';
/** One colour, or a fade from the foot to the top. */
type Paint = number | readonly [foot: number, top: number];

function softDisc(): Texture {
  const size = 32;
  const pixels = new Uint8Array(size * size * 4).fill(255);
  for (let index = 0; index < size * size; index++) {
    const out = Math.hypot((index % size) - 15.5, Math.floor(index / size) - 15.5) / 15.5;
    pixels[index * 4 + 3] = 255 * Math.max(0, 1 - out * out) ** 3;
  }
  return Object.assign(new DataTexture(pixels, size, size), { magFilter: LinearFilter, needsUpdate: true });
}

const sheer = { vertexColors: true, transparent: true, depthWrite: false };
const MATERIALS: Record<Finish, () => Material> = {
  matt: () => new MeshLambertMaterial({ vertexColors: true }),
  glow: () => new MeshBasicMaterial({ vertexColors: true }),
  glass: () => new MeshBasicMaterial({ ...sheer, opacity: 0.14 }),
  pool: () => new MeshBasicMaterial({ ...sheer, map: softDisc(), blending: AdditiveBlending, fog: false }),
};

/** Gathers shapes into one mesh for each finish, so that a whole shaft is four draw calls. */
export class Batch {
  private readonly shapes = new Map<Finish, BufferGeometry[]>();

  shape(geometry: BufferGeometry, paint: Paint, finish: Finish = 'matt'): this {
    const [foot, top] = typeof paint === 'number' ? [paint, paint] : paint;
    const points = geometry.getAttribute('position');
    geometry.computeBoundingBox();
    const [low, high] = [geometry.boundingBox?.min.z ?? 0, geometry.boundingBox?.max.z ?? 0];
    const colours = new Float32Array(points.count * 3);
    const [from, to, mixed] = [new Color(foot), new Color(top), new Color()];
    for (let index = 0; index < points.count; index++)
      mixed.lerpColors(from, to, (points.getZ(index) - low) / (high - low || 1)).toArray(colours, index * 3);
    geometry.setAttribute('color', new BufferAttribute(colours, 3));
    const shapes = this.shapes.get(finish) ?? [];
    shapes.push(geometry);
    this.shapes.set(finish, shapes);
    return this;
  }

  box(size: Vec3, middle: Vec3, paint: Paint, finish?: Finish): this {
    return this.shape(new BoxGeometry(...size).translate(...middle), paint, finish);
  }

  solid(solid: Solid, paint: Paint, finish?: Finish): this {
    const geometry = new BoxGeometry(solid.halfX * 2, solid.halfY * 2, 1);
    const points = geometry.getAttribute('position');
    for (let index = 0; index < points.count; index++)
      points.setZ(index, points.getZ(index) > 0 ? topAt(solid, points.getX(index)) : solid.bottom);
    geometry.rotateZ(Math.atan2(solid.sin, solid.cos)).translate(solid.x, solid.y, 0);
    return this.shape(geometry, paint, finish);
  }

  beam(from: Vec3, to: Vec3, thickness: number, paint: Paint, finish?: Finish): this {
    const along = new Vector3(...to).sub(new Vector3(...from));
    const geometry = new BoxGeometry(thickness, thickness, along.length()).translate(
      0,
      0,
      along.length() / 2,
    );
    geometry.applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1), along.normalize()));
    return this.shape(geometry.translate(...from), paint, finish);
  }

  pool(middle: Vec3, metres: number, colour: number): this {
    return this.shape(new PlaneGeometry(metres, metres).translate(...middle), colour, 'pool');
  }

  build(): Group {
    const group = new Group();
    for (const [finish, shapes] of this.shapes)
      group.add(new Mesh(mergeGeometries(shapes), MATERIALS[finish]()));
    return group;
  }
}

export function eachMaterial(
  root: Object3D,
  visit: (material: Material & { map?: Texture | null }) => void,
): void {
  root.traverse((object) => {
    if ('material' in object) visit(object.material as Material);
  });
}

/** Takes an object out of the scene and frees what it holds on the GPU. */
export function discard(root: Object3D): void {
  root.removeFromParent();
  eachMaterial(root, (material) => {
    material.map?.dispose();
    material.dispose();
  });
  root.traverse((object) => {
    // All sprites share one geometry.
    if ('geometry' in object && !(object instanceof Sprite)) (object.geometry as BufferGeometry).dispose();
  });
}

/** Keeps one model for each wanted key, and discards the rest. */
export class Models<Key, Model extends { readonly root: Object3D }> {
  private kept = new Map<Key, Model>();

  constructor(private readonly parent: Object3D) {}

  show<Item>(
    items: readonly Item[],
    keyOf: (item: Item) => Key,
    make: (item: Item) => Model,
    pose: (model: Model, item: Item) => void,
  ): void {
    const next = new Map<Key, Model>();
    for (const item of items) {
      const model = this.kept.get(keyOf(item)) ?? make(item);
      if (!model.root.parent) this.parent.add(model.root);
      next.set(keyOf(item), model);
      pose(model, item);
    }
    for (const [key, { root }] of this.kept) if (!next.has(key)) discard(root);
    this.kept = next;
  }
}
