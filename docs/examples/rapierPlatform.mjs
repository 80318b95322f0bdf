import RAPIER from '@dimforge/rapier3d-compat';

await RAPIER.init();

const HALF_HEIGHT = 0.88;
const RADIUS = 0.34;
/** The gap that Rapier's controller keeps around a character. */
const SKIN = 0.01;
/** The capsule's middle over the feet. It floats clear of that gap, where the controller would snag on the deck. */
const MIDDLE = HALF_HEIGHT + 2 * SKIN;
const HALF_CRATE = 0.3;
const DOWN = { x: 0, y: 0, z: -1 };

const toRapier = ([x, y, z]) => ({ x, y, z });
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
const under = ({ x, y, z }, metres) => [x, y, z - metres];

/** One of `cabins.solids`, as a collider of a body at `origin`. */
function boxOf({ position: [x, y, z], size, yaw }, origin) {
  const half = (yaw * Math.PI) / 360;
  // With any mass, sliding doors would shift the cabin's centre of mass, and make crates creep.
  return RAPIER.ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2)
    .setDensity(0)
    .setTranslation(x - origin[0], y - origin[1], z + size[2] / 2 - origin[2])
    .setRotation({ x: 0, y: 0, z: Math.sin(half), w: Math.cos(half) });
}

/**
 * A lift in Rapier, with a character and crates in it. Add your level to its `world`. `cabins` is
 * `server.cabins`, or `trackCabins(client)` from `hoistway/riders`. On a server, give a `scope` too: the lift
 * is then told of its load and of a crate in its doorway.
 */
export function createPlatform(cabins, lift, scope) {
  const world = new RAPIER.World({ x: 0, y: 0, z: -9.81 });
  let steppedAt = cabins.now();
  const start = cabins.pose(lift, steppedAt).position;

  const cabin = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(...start));
  const build = (at, isWanted) =>
    cabins
      .solids(lift, at)
      .filter(isWanted)
      .map((solid) => world.createCollider(boxOf(solid, cabins.pose(lift, at).position), cabin));
  const [deck] = build(steppedAt, ({ kind }) => kind !== 'door');
  let doors = [];
  const crates = [];

  // Rapier's capsules stand along y, and up is z here.
  const upright = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };
  const character = world.createCollider(
    RAPIER.ColliderDesc.capsule(HALF_HEIGHT - RADIUS, RADIUS).setRotation(upright),
  );
  character.setTranslation(plus(toRapier(start), { x: 0, y: 0, z: MIDDLE }));
  const controller = world.createCharacterController(SKIN);
  controller.setUp({ x: 0, y: 0, z: 1 });
  let fallSpeed = 0;
  let push = null;
  let told = { load: 0, isBlocked: false };
  world.step();

  const feet = () => under(character.translation(), MIDDLE);
  const isAboard = (thing) => deck.intersectsRay(new RAPIER.Ray(thing.translation(), DOWN), 3);

  /** Moves the cabin and all that is in it by the same amount. */
  function carry(now, seconds) {
    const moved = toRapier(cabins.displacement(lift, steppedAt, now));
    for (const thing of [character, ...crates].filter(isAboard))
      thing.setTranslation(plus(thing.translation(), moved), true);
    // Set outright, the cabin has no velocity, so Rapier cannot carry anything a second time, which is what
    // makes characters bounce and sink.
    cabin.setTranslation(toRapier(cabins.pose(lift, now).position), true);
    for (const door of doors) world.removeCollider(door, false);
    doors = build(now, ({ kind }) => kind === 'door');
    world.timestep = Math.min(seconds, 1 / 30);
    world.step();
  }

  /** The controller handles only what the character does by itself. */
  function walkOn([x, y], seconds) {
    const ray = new RAPIER.Ray(character.translation(), DOWN);
    const support = world.castRay(ray, 3, true, undefined, undefined, character);
    const drop = support ? support.timeOfImpact - MIDDLE : Infinity;
    fallSpeed = drop > SKIN ? fallSpeed + 9.81 * seconds : 0;
    const z = drop > SKIN ? -Math.min(drop, fallSpeed * seconds) : -drop;
    controller.computeColliderMovement(character, { x: x * seconds, y: y * seconds, z });
    character.setTranslation(plus(character.translation(), controller.computedMovement()));
  }

  /** The push takes the place of walking, and its last step is cut to what is left. */
  function bePushed(seconds) {
    const speed = Math.hypot(...push.velocity);
    const metres = Math.min(push.metres, speed * seconds);
    const along = push.velocity.map((part) => (metres > 0 ? (part / speed) * metres : 0));
    character.setTranslation(plus(character.translation(), toRapier(along)));
    push = speed > 0 && metres < push.metres ? { ...push, metres: push.metres - metres } : null;
  }

  function report(now) {
    const before = told;
    told = {
      load: [character, ...crates].filter(isAboard).length,
      isBlocked: crates.some((crate) => cabins.inDoorway(lift, under(crate.translation(), HALF_CRATE), now)),
    };
    return Promise.all([
      told.load !== before.load && scope.setLoad(lift, told.load),
      told.isBlocked !== before.isBlocked && scope.obstruct(lift, told.isBlocked),
    ]);
  }

  /** `walk` is the character's own velocity, in metres a second. */
  function step(walk = [0, 0]) {
    const now = cabins.now();
    const seconds = (now - steppedAt) / 1000;
    carry(now, seconds);
    steppedAt = now;
    push ??= cabins.doorwayPush(lift, feet(), now);
    if (push) bePushed(seconds);
    else walkOn(walk, seconds);
    return scope && report(now);
  }

  function addCrate([x, y, z]) {
    const crate = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z + HALF_CRATE));
    world.createCollider(RAPIER.ColliderDesc.cuboid(HALF_CRATE, HALF_CRATE, HALF_CRATE), crate);
    crates.push(crate);
    return crate;
  }

  return { world, step, feet, addCrate, free: () => world.free() };
}
