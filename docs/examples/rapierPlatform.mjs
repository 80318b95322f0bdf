import RAPIER from '@dimforge/rapier3d-compat';

await RAPIER.init();

const HALF_HEIGHT = 0.88;
const RADIUS = 0.34;
/** The gap that Rapier's controller keeps around a character. */
const SKIN = 0.01;
/** The capsule's middle over the feet. It floats clear of that gap, where the controller would snag on the deck. */
const MIDDLE = HALF_HEIGHT + 2 * SKIN;

const toRapier = ([x, y, z]) => ({ x, y, z });
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });

/**
 * A Rapier platform that follows a lift, and a character on it. `cabins` is `server.cabins`, or
 * `trackCabins(client)` from `hoistway/riders`.
 */
export function createPlatform(cabins, lift) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  let steppedAt = cabins.now();
  const start = toRapier(cabins.pose(lift, steppedAt).position);

  const platform = world.createRigidBody(
    RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(start.x, start.y, start.z),
  );
  const deck = world.createCollider(
    RAPIER.ColliderDesc.cuboid(1.2, 1.2, 0.1).setTranslation(0, 0, -0.1),
    platform,
  );
  // Rapier's capsules stand along y, and up is z here.
  const upright = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };
  const character = world.createCollider(
    RAPIER.ColliderDesc.capsule(HALF_HEIGHT - RADIUS, RADIUS).setRotation(upright),
  );
  character.setTranslation(plus(start, { x: 0, y: 0, z: MIDDLE }));
  const controller = world.createCharacterController(SKIN);
  controller.setUp({ x: 0, y: 0, z: 1 });
  let fallSpeed = 0;
  let isAboard = true;
  world.step();

  /** `walk` is the character's own velocity, in metres a second. */
  function step(walk = [0, 0]) {
    const now = cabins.now();
    const seconds = (now - steppedAt) / 1000;

    // First move platform and rider by the same amount. Set outright, the platform has no velocity, so
    // the controller cannot carry the rider a second time, which is what makes characters bounce and sink.
    platform.setTranslation(toRapier(cabins.pose(lift, now).position), true);
    if (isAboard)
      character.setTranslation(
        plus(character.translation(), toRapier(cabins.displacement(lift, steppedAt, now))),
      );
    world.step();
    steppedAt = now;

    // Then let the controller handle only what the character does by itself.
    const support = world.castRay(
      new RAPIER.Ray(character.translation(), { x: 0, y: 0, z: -1 }),
      3,
      true,
      undefined,
      undefined,
      character,
    );
    const drop = support ? support.timeOfImpact - MIDDLE : Infinity;
    fallSpeed = drop > SKIN ? fallSpeed + 9.81 * seconds : 0;
    const z = drop > SKIN ? -Math.min(drop, fallSpeed * seconds) : -drop;
    controller.computeColliderMovement(character, { x: walk[0] * seconds, y: walk[1] * seconds, z });
    character.setTranslation(plus(character.translation(), controller.computedMovement()));
    isAboard = support?.collider.handle === deck.handle;
  }

  function feet() {
    const { x, y, z } = character.translation();
    return [x, y, z - MIDDLE];
  }

  return { step, feet, free: () => world.free() };
}
