// Two bots fight a round to two points, one with a rifle and one with a cannon.
import { connect } from 'hoistway/client';
import { createEngine } from 'hoistway/engine';
import { joinRide } from 'hoistway/riders';

const POINTS_TO_WIN = 2;
const posts = { red: [-5, -8, 0], blue: [5, -8, 0] };
const score = { red: 0, blue: 0 };

const engine = await createEngine({
  building: { lifts: [{ id: 'A', floors: { count: 3 } }] },
  // A real game checks the token.
  authenticate: ({ token }) => (Object.hasOwn(posts, token) ? { id: token, role: 'player' } : null),
  riders: {
    combat: true,
    movement: { walkSpeed: 4, sprintSpeed: 8 },
    weaponKinds: {
      rifle: { damage: 20, shotsPerS: 8, zoomDegrees: 25 },
      cannon: { damage: 60, shotsPerS: 2, projectileSpeed: 50, spreadDegrees: 1 },
    },
    weapons: [
      { kind: 'rifle', position: posts.red },
      { kind: 'cannon', position: posts.blue },
    ],
    chooseSpawn: ({ id }) => posts[id],
    // A cabin is a safe room, and whoever is behind hits harder.
    scaleHit: ({ rider, by }) => rider.lift === null && (score[by] < score[rider.id] ? 1.5 : 1),
  },
});

let winner = null;
engine.on('riderHit', ({ rider, by, weapon, damage }) =>
  console.log(`${by} hits ${rider.id} for ${damage} with the ${weapon}.`),
);
engine.on('riderEliminated', ({ by }) => {
  if (by === null || winner) return;
  score[by]++;
  engine.riders.heal(by, 25);
  console.log(`Point to ${by}: red ${score.red}, blue ${score.blue}.`);
  if (score[by] < POINTS_TO_WIN) return;
  winner = by;
  for (const { id } of engine.riders.all()) engine.players.set(id, { alive: false });
});

async function play(token) {
  const client = await connect(() => engine.open(), { token });
  const ride = await joinRide(client);
  let controls = {};
  while (!winner) {
    const { me, others, nearWeapon } = ride.update(controls);
    if (nearWeapon) await ride.equip();
    const target = others.find(({ alive }) => alive);
    controls = {};
    if (target) {
      const [x, y, z] = target.position;
      controls = { yaw: Math.atan2(y - me.position[1], x - me.position[0]), aim: true, fire: [x, y, z + 1] };
    }
    await new Promise((resolve) => setTimeout(resolve, 16));
  }
  ride.leave();
  client.close();
}

await Promise.all(Object.keys(posts).map(play));
console.log(`${winner} wins.`);
await engine.close();
