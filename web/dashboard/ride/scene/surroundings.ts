import {
  BackSide,
  Color,
  DirectionalLight,
  DoubleSide,
  Fog,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Path,
  PlaneGeometry,
  RepeatWrapping,
  Shape,
  ShapeGeometry,
  SphereGeometry,
  Vector2,
  type Scene,
  type Texture,
} from 'three';
import { pointAt } from '../../../../machines/lift/shaft';
import type { LiftInfo } from '../../../../machines/protocol/lift';
import { levelSolids, type Level } from '../../../../machines/rider/space/level';
import { structureOf } from '../../../../machines/rider/space/structure';
import type { Vec3 } from '../../../../machines/math';
import { Batch, discard, eachMaterial } from './batch';
import { CONCRETE, SOFFIT, STEEL } from './palette';
import { onFace, painted } from './signs';

const HAZE = '#8a6680';
const UNDERGROUND = '#11131b';
const GROUND_METRES = 400;
/** The ground is rebuilt each time that the camera has moved this far. */
const RELAY_METRES = 100;

/** Evenly spread from 0 to 1 and not random, so that the skyline is the same for everyone. */
const scattered = (index: number): number => Math.abs(Math.sin(index * 12.9898) * 43758.5453) % 1;

function duskSky(): Texture {
  const [width, height, horizon] = [2048, 1024, 512];
  const texture = painted(width, height, (pen) => {
    const fade = pen.createLinearGradient(0, 0, 0, horizon);
    const stops = [
      [0, '#0d1430'],
      [0.5, '#222f62'],
      [0.7, '#5a4f8c'],
      [0.84, '#d27f7c'],
      [0.95, '#ffbd7a'],
    ] as const;
    for (const [share, colour] of stops) fade.addColorStop(share, colour);
    pen.fillStyle = fade;
    pen.fillRect(0, 0, width, horizon);
    for (const [row, colour] of ['#b57f85', '#6d567c'].entries()) {
      for (let x = 0; x < width; x += 26) {
        const rise = 8 + scattered(x + row) ** 2.5 * (74 - row * 20);
        pen.fillStyle = colour;
        pen.fillRect(x + row * 11, horizon - rise, 20 + scattered(x + 5) * 12, rise);
        pen.fillStyle = '#ffd9a0';
        for (let lit = 0; lit < row * rise * 0.3; lit++)
          pen.fillRect(
            x + 13 + Math.floor(scattered(x + lit) * 4) * 4,
            horizon - 4 - Math.floor((scattered(x * 3 + lit) * (rise - 5)) / 4) * 4,
            1.5,
            1.5,
          );
      }
    }
    pen.fillStyle = HAZE;
    pen.fillRect(0, horizon, width, horizon);
  });
  texture.repeat.x = 2;
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    generateMipmaps: false,
    minFilter: texture.magFilter,
  });
}

function paving(): Texture {
  const texture = painted(256, 256, (pen) => {
    pen.fillStyle = '#3b4052';
    pen.fillRect(0, 0, 256, 256);
    for (let tile = 0; tile < 16; tile++) {
      pen.fillStyle = `hsl(228 13% ${34 + scattered(tile + 1) * 5}%)`;
      pen.fillRect((tile % 4) * 64 + 1, Math.floor(tile / 4) * 64 + 1, 62, 62);
    }
  });
  texture.repeat.setScalar(1 / 6);
  return Object.assign(texture, { wrapS: RepeatWrapping, wrapT: RepeatWrapping });
}

/** Where a shaft passes through the ground, so that the ground never cuts across its cabin. */
function wellOf(info: LiftInfo, ground: number): Path[] {
  const { stations, faces } = structureOf(info);
  const levels = stations.map(({ origin }) => origin[2] - ground);
  if (
    Math.min(...levels) > -0.1 ||
    Math.max(...levels) + info.cabin.height < 0 ||
    Math.abs(info.shaft.up[2]) < 0.1
  )
    return [];
  const middle = pointAt(info.shaft, (ground - info.shaft.base[2]) / info.shaft.up[2]);
  const corners = faces.map(
    (face) => new Vector2(...onFace(face, middle, 0, face.halfLength, 0).slice(0, 2)),
  );
  const turn = ({ x, y }: Vector2): number => Math.atan2(y - middle[1], x - middle[0]);
  return [new Path(corners.sort((a, b) => turn(a) - turn(b)))];
}

function blocksOf(level: Level): Group {
  const batch = new Batch();
  for (const block of levelSolids(level).blocks) {
    batch.solid(block, [STEEL, CONCRETE]);
    // No light reaches an underside, so a ceiling gets its own, short of the landings' soffits and lamps.
    const ceiling = new PlaneGeometry(2 * block.halfX, 2 * block.halfY).rotateX(Math.PI);
    ceiling.rotateZ(Math.atan2(block.sin, block.cos)).translate(block.x, block.y, block.bottom - 0.005);
    batch.shape(ceiling, SOFFIT, 'glow');
  }
  const blocks = batch.build();
  // Where a floor lies flush with a landing, the landing shows, and the two do not flicker.
  eachMaterial(blocks, (material) =>
    material.setValues({ polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 }),
  );
  return blocks;
}

/** Sky, light, fog, and the level's ground and blocks. */
export class Surroundings {
  private readonly sky = new Mesh(
    new SphereGeometry(450, 32, 16).rotateX(Math.PI / 2),
    new MeshBasicMaterial({ map: duskSky(), side: BackSide, fog: false, depthWrite: false }),
  );
  private readonly fog = new Fog(HAZE, 15, 170);
  private level: Level | undefined;
  private blocks = new Group();
  private ground = new Group();
  private laid: { readonly place: string; readonly lifts: readonly LiftInfo[] } | undefined;

  constructor(private readonly scene: Scene) {
    const [dusk, sun] = [new HemisphereLight(0xaab8ff, 0x8a6450, 1.7), new DirectionalLight(0xffb27a, 2.1)];
    dusk.position.set(0, 0, 1);
    sun.position.set(-1, -0.55, 0.3);
    // Last of the solid things, so that only the pixels still empty are painted.
    this.sky.renderOrder = 1;
    scene.add(this.sky, dusk, sun);
    scene.fog = this.fog;
    scene.background = new Color(UNDERGROUND);
  }

  show(level: Level, eye: Vec3, lifts: readonly LiftInfo[]): void {
    if (level !== this.level) this.change(level);
    const { ground } = level;
    this.sky.position.set(...eye);
    this.sky.visible = ground === null || eye[2] > ground;
    this.fog.color.set(this.sky.visible ? HAZE : UNDERGROUND);
    if (ground === null) return;
    const [x = 0, y = 0] = eye.map((metres) => Math.round(metres / RELAY_METRES) * RELAY_METRES);
    const place = `${x} ${y}`;
    const { laid } = this;
    if (
      laid?.place === place &&
      laid.lifts.length === lifts.length &&
      lifts.every((info) => laid.lifts.includes(info))
    )
      return;
    this.laid = { place, lifts };
    const outline = new Shape().absarc(x, y, GROUND_METRES, 0, Math.PI * 2);
    outline.holes.push(...lifts.flatMap((info) => wellOf(info, ground)));
    discard(this.ground);
    this.ground = new Group().add(
      new Mesh(new ShapeGeometry(outline), new MeshLambertMaterial({ map: paving(), side: DoubleSide })),
    );
    // Just under the landings that lie on it.
    this.ground.position.z = ground - 0.02;
    this.scene.add(this.ground);
  }

  private change(level: Level): void {
    discard(this.blocks);
    discard(this.ground);
    [this.level, this.blocks, this.laid] = [level, blocksOf(level), undefined];
    this.scene.add(this.blocks);
  }
}
