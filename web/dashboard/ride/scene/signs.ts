import {
  CanvasTexture,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Sprite,
  SpriteMaterial,
  SRGBColorSpace,
  type Texture,
} from 'three';
import type { Face } from '../../../../machines/rider/space/structure';
import type { Vec3 } from '../../../../machines/math';

export function painted(
  width: number,
  height: number,
  paint: (pen: CanvasRenderingContext2D) => void,
): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // It is painted only once, which is faster on the CPU than on the GPU.
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (pen) paint(pen);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

const lettered = (text: string, colour: string): Texture =>
  painted(320, 64, (pen) => {
    pen.fillStyle = '#10141c';
    pen.roundRect(0, 0, 320, 64, 12);
    pen.fill();
    Object.assign(pen, {
      fillStyle: colour,
      font: '600 40px Inter, system-ui, sans-serif',
      textAlign: 'center',
    });
    pen.fillText(text, 160, 46, 296);
  });

/** A lit sign that faces +x. */
export const sign = (text: string, metres: number): Mesh =>
  new Mesh(
    new PlaneGeometry(metres, metres / 5).rotateX(Math.PI / 2).rotateZ(Math.PI / 2),
    new MeshBasicMaterial({ map: lettered(text, '#ffd98a') }),
  );

export function nameTag(text: string): Sprite {
  const tag = new Sprite(
    new SpriteMaterial({ map: lettered(text, '#ffffff'), opacity: 0.8, sizeAttenuation: false }),
  );
  tag.scale.set(0.17, 0.034, 1);
  return tag;
}

/** A point `out` from a face's threshold and `along` it, to the right as seen from outside. */
export const onFace = (
  { outX, outY, reach }: Face,
  [x, y, z]: Vec3,
  out: number,
  along: number,
  up: number,
): Vec3 => [x + outX * (reach + out) - outY * along, y + outY * (reach + out) + outX * along, z + up];

export const headingOf = ({ outX, outY }: Face): number => Math.atan2(outY, outX);
