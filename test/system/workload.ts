import { adoption, BUCKETS, FLOORS, PLACES_X, SCOPES } from './site';

const idsIn = (entities) => [...entities.keys()];

/** Mostly at a lift, and otherwise on either side of one of its streaming edges. */
export function somewhere(random, bucket) {
  const offset = random.chance(0.6) ? 2 : random.pick([-1, 1]) * random.pick([220, 230, 270, 280]);
  return { position: [random.pick(PLACES_X) + offset, 3, 3], bucket, alive: random.chance(0.95) };
}

function press({ random }, lifts) {
  return { do: random.pick(['call', 'goto']), lift: random.pick(lifts) ?? 'A', floor: random.below(FLOORS) };
}

const toggle = ({ random, host }) => ({
  do: 'toggle',
  compartment: random.pick(idsIn(host.world.compartments)),
});

function operatorCommand(run) {
  const { random, host } = run;
  const lifts = idsIn(host.world.lifts);
  const [lift, floor] = [random.pick(lifts), random.below(FLOORS)];
  return random.pick([
    press(run, lifts),
    { ...press(run, lifts), travelMs: random.between(100, 4000) },
    toggle(run),
    toggle(run),
    { do: random.pick(['cancel', 'teleport']), lift, floor },
    { do: random.pick(['pause', 'resume', 'resume']), lift },
    { do: random.pick(['power', 'interaction']), lift, value: random.chance(0.75) },
    { do: 'lock', lift, value: random.chance(0.25) },
    { do: 'retune', profile: 'default', values: { cruiseSpeed: random.between(2, 8) } },
    { do: 'place', compartment: 'van', position: [random.pick(PLACES_X), random.below(9), 0] },
  ]);
}

function scopeActs({ random, host }) {
  const scope = random.pick(SCOPES);
  const lift = random.pick(idsIn(host.world.lifts));
  const box = { id: `box ${random.below(3)}`, lift, boxSpeed: 3, doorSpeed: 200 };
  const roll = random.below(20);
  if (roll < 10)
    host.give(scope, { do: 'adopt', definition: adoption(random.below(3), random.pick(BUCKETS)) });
  else if (roll < 14) host.give(scope, { do: 'adoptCompartment', definition: box });
  else if (roll < 17) host.give(scope, { do: 'remove', lift });
  else if (roll < 19) host.give(scope, { do: 'removeCompartment', compartment: box.id });
  else host.stopScope(scope);
}

/** One thing that a user or the game does. Now and then a client aims at what it cannot see. */
export function act(run) {
  const { random, host, peers, note } = run;
  if (random.chance(0.15)) return scopeActs(run);
  const peer = random.pick(peers);
  const { id, role } = peer.identity;
  if (role === 'operator') return peer.ask(operatorCommand(run));
  if (role === 'player' && random.chance(0.35)) {
    const before = host.players.get(id).bucket;
    const bucket = random.chance(0.25) ? random.pick(BUCKETS) : before;
    if (bucket !== before) note('bucket change', id, bucket);
    return host.place(id, somewhere(random, bucket));
  }
  const lifts = random.chance(0.2) ? idsIn(host.world.lifts) : peer.client.lifts.all().map((lift) => lift.id);
  return peer.ask(random.chance(0.2) ? toggle(run) : press(run, lifts));
}

export const FAULTS = [
  ({ note }, peer) => peer.line?.isOpen && (note('disconnect', peer.identity.id), peer.line.cut()),
  (_, peer) => (peer.losesNext = 'request'),
  (_, peer) => (peer.losesNext = 'answer'),
  ({ clock, random }, peer) => (peer.congestedUntil = clock.now() + random.below(4000)),
  ({ random, note }, peer) => peer.process.stall(random.pick([300, 3000, 12_000])) && note('client stall'),
  ({ random, host, note }) =>
    random.chance(0.4) && host.process.stall(random.below(2500)) && note('server stall'),
  ({ clock, random, host }) => {
    host.diskIsFull = true;
    clock.after(random.pick([30, 300, 1500]), () => (host.diskIsFull = false));
  },
  ({ random, host }) => random.chance(0.3) && host.crash(),
  ({ random, host }) => random.chance(0.3) && (host.dies = random.pick(['before', 'after'])),
];
