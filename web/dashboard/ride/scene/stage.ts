import { MathUtils, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { stationsIn } from '../../../../machines/rider/space/scene';
import { add } from '../../../../machines/math';
import type { Ride, RideFrame } from '../../../riders/api';
import type { Viewpoint } from '../camera';
import type { Near } from '../neighbours';
import { discard, Models } from './batch';
import { BoxModel } from './boxModel';
import { Character } from './character';
import { Graphics } from './graphics';
import { Gunfire } from './gunfire';
import { LiftModel } from './liftModel';
import { Surroundings } from './surroundings';

/** Draws frames. It decides nothing about the game. */
export class Stage {
  private readonly canvas = document.createElement('canvas');
  private readonly graphics = new Graphics(this.canvas);
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(70, 1, 0.08, 600);
  private readonly surroundings: Surroundings;
  private readonly gunfire = new Gunfire();
  private readonly lifts = new Models<object, LiftModel>(this.scene);
  private readonly boxes = new Models<string, BoxModel>(this.scene);
  private readonly riders = new Models<string, Character>(this.scene);
  private size = '';

  constructor(
    parent: HTMLElement,
    private readonly ride: Pick<Ride, 'level'>,
  ) {
    const { canvas } = this;
    this.renderer = new WebGLRenderer({ canvas, context: this.graphics.context });
    parent.prepend(canvas);
    this.surroundings = new Surroundings(this.scene);
    this.scene.add(this.gunfire.root);
    this.camera.up.set(0, 0, 1);
  }

  draw(frame: RideFrame, near: Near, { position, forward, boomMetres }: Viewpoint, elapsedS: number): void {
    const [{ me }, { level }] = [frame, this.ride];
    this.surroundings.show(
      level,
      position,
      near.lifts.map(({ info }) => info),
    );
    this.lifts.show(
      near.lifts,
      ({ info }) => stationsIn(level, info),
      ({ info }) => new LiftModel(info, stationsIn(level, info)),
      (model, { lift }) => model.show(lift, me.position, near.lifts),
    );
    this.boxes.show(
      near.boxes,
      ({ id }) => id,
      (box) => new BoxModel(box),
      (model, box) => model.show(box, near.lifts.find(({ lift }) => lift.id === box.lift)?.lift),
    );
    this.riders.show(
      [me, ...frame.others],
      ({ id }) => id,
      (rider) => new Character(rider.id, rider === me),
      (model, rider) => {
        model.show(rider, elapsedS);
        if (rider === me) model.fade(MathUtils.smoothstep(boomMetres, 0.45, 0.95));
      },
    );
    this.gunfire.show(frame);
    this.camera.fov = frame.fieldOfViewDegrees;
    this.camera.position.set(...position);
    this.camera.lookAt(...add(position, forward));
    this.graphics.whenFree(() => {
      this.fit();
      this.camera.updateProjectionMatrix();
      this.renderer.render(this.scene, this.camera);
    });
  }

  dispose(): void {
    discard(this.scene);
    this.renderer.dispose();
    // A browser allows only so many contexts, and collects them late.
    this.renderer.forceContextLoss();
    this.canvas.remove();
  }

  private fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(this.graphics.maxPixels / (width * height)));
    const size = `${width} ${height} ${ratio}`;
    if (size === this.size || height === 0) return;
    this.size = size;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
  }
}
