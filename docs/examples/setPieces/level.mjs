// Six set pieces, one to a lift. page.mjs runs them in a browser, and server.mjs on a server.
// A piece that takes time is a script, so that a save keeps its place. The others are calls of a scope.
import { command } from 'hoistway';
import { createMachine } from 'xstate';

const TOP = 5;
const floors = { count: TOP + 1, spacing: 3.5 };

export const building = {
  name: 'Set pieces',
  profiles: { weighed: { holdOnOverload: true } },
  lifts: [
    { id: 'vault', script: 'keycard' },
    { id: 'rickety', script: 'stallAndDrop' },
    { id: 'goods', script: 'waitOpen' },
    { id: 'small', script: 'waitOpen', profile: 'weighed', capacity: 4 },
    { id: 'office', initialFloor: TOP, recallFloor: 0 },
    { id: 'staff', script: 'guardsRound' },
  ].map((lift, index) => ({ ...lift, floors, shaft: { base: [4 * index, 0, 0] } })),
};

/** A card unlocks the top floor for five seconds. */
const keycard = createMachine({
  initial: 'locked',
  on: { CARD_SHOWN: '.unlocked' },
  states: {
    locked: { entry: command({ do: 'lockFloor', floor: TOP, value: true }) },
    unlocked: { entry: command({ do: 'lockFloor', floor: TOP, value: false }), after: { 5000: 'locked' } },
  },
});

/** The cabin stalls on its way to the top, and drops unless it is repaired in time. */
const stallAndDrop = createMachine({
  initial: 'armed',
  on: { 'lift.arrived': '.armed' },
  states: {
    armed: {
      on: { 'lift.changed': { guard: ({ event }) => event.lift.targetFloor === TOP, target: 'rising' } },
    },
    rising: { after: { 2500: 'stalled' } },
    stalled: { entry: command({ do: 'stop' }), after: { 6000: 'falling' }, on: { REPAIRED: 'repaired' } },
    repaired: { entry: command({ do: 'resume' }) },
    // The top floor would stay lit, and the cabin climb again, without `clear`.
    falling: { entry: [command({ do: 'divert', floor: 0, travelMs: 900 }), command({ do: 'clear' })] },
  },
});

/** A tag is a whole script: the doors stay open for loading until a floor is pressed. */
const waitOpen = createMachine({ tags: 'waitsOpen' });

const whenOpenAt = (floor, target) => ({
  'lift.changed': {
    guard: ({ event: { lift } }) => lift.state === 'open' && lift.activeFloor === floor,
    target,
  },
});

/** A guard takes the car from the top floor to the lobby, and players' presses are refused meanwhile. */
const guardsRound = createMachine({
  initial: 'free',
  states: {
    free: { on: { GUARD_SENT: 'reserved' } },
    reserved: {
      // The call comes first, or the car would open where it stands, to wait for its holder.
      entry: [command({ do: 'call', floor: TOP }), command({ do: 'reserve', holder: 'guard' })],
      // An alarm, an operator or the end of the lease can take the car from him.
      on: { 'lift.changed': { guard: ({ event }) => event.lift.holder !== 'guard', target: 'free' } },
      initial: 'waiting',
      states: {
        waiting: { on: whenOpenAt(TOP, 'boarding') },
        boarding: { after: { 2000: 'riding' } },
        riding: { entry: command({ do: 'goto', floor: 0 }), on: whenOpenAt(0, 'leaving') },
        leaving: { after: { 2000: { actions: command({ do: 'release', holder: 'guard' }) } } },
      },
    },
  },
});

export const scripts = { keycard, stallAndDrop, waitOpen, guardsRound };

/** What can happen in the level, given an engine or a server. Each resolves to `{ ok, message }`. */
export function levelActions(host) {
  const scope = host.scope('level');
  const throughDoors = async (lift, act) =>
    scope.get(lift).flags.doorsClosed ? { ok: false, message: 'Wait for the doors to open.' } : act();

  return {
    showCard: () => scope.signal('vault', 'CARD_SHOWN'),
    repair: () => scope.signal('rickety', 'REPAIRED'),
    pushCrate: () => throughDoors('goods', () => scope.obstruct('goods', true)),
    pullCrate: () => scope.obstruct('goods', false),
    crowdIn: () => throughDoors('small', () => scope.setLoad('small', 5)),
    stepOut: () =>
      throughDoors('small', () => scope.setLoad('small', Math.max(0, scope.get('small').load - 1))),
    raiseAlarm: () => scope.alarm('office', true),
    endAlarm: () => scope.alarm('office', false),
    sendGuard: () => scope.signal('staff', 'GUARD_SENT'),

    /** A press by the player, who meets locks that a scope does not. Your game knows where its player is. */
    press(lift, floor) {
      host.players.set('player', { position: scope.get(lift)?.cabinPosition ?? [0, 0, 0] });
      return scope.command({ do: 'goto', lift, floor }, { as: 'player' });
    },
  };
}
