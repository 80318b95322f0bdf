import assert from 'node:assert/strict';
import { assign, createMachine, fromPromise } from 'xstate';
import { command } from '../../../machines';
import { FLOORS } from '../site';

const BEAT_MS = 730;
const LIFTS = ['drum', 'tally', 'quest'];
const more = (key) => assign({ [key]: ({ context }) => context[key] + 1 });
const beat = command({ do: 'signal', lift: 'tally', event: 'BEAT' });

const drum = createMachine({
  context: { beats: 0 },
  initial: 'beating',
  states: {
    beating: { after: { [BEAT_MS]: { target: 'beating', reenter: true, actions: [more('beats'), beat] } } },
  },
});

const tally = createMachine({
  context: { beats: 0, pokes: 0 },
  on: { BEAT: { actions: more('beats') }, POKE: { actions: more('pokes') } },
});

/** It stalls each trip, and then keeps the cabin at the floor for a while. */
const quest = createMachine({
  initial: 'armed',
  on: { BREAK: { actions: () => assert.fail('The quest broke.') } },
  states: {
    armed: { on: { 'lift.departed': 'rising' } },
    rising: { after: { 300: 'stalled' } },
    stalled: { entry: command({ do: 'stop' }), after: { 500: 'freed' } },
    freed: { entry: command({ do: 'resume' }), on: { 'lift.arrived': 'holding' } },
    holding: { tags: 'holdsLift', after: { 8000: 'asking' } },
    asking: { invoke: { src: fromPromise(async () => 1), onDone: 'armed' } },
  },
});

/** One script signals another on a timer, the game signals that one too, and a third directs its lift. */
export function scripts(run) {
  const { random, note, clock } = run;
  let [pokes, lastBeats, startedAt] = [0, 0, null];
  const contextOf = (id) => {
    const { world } = run.host;
    const script = world.supervisors.get(world.lifts.get(id), 'scriptChart');
    assert.ok(script, `the script of ${id} was lost`);
    return script.running.snapshot.context;
  };

  return {
    scripts: { drum, tally, quest },
    lifts: LIFTS.map((id) => ({ id, floors: { count: FLOORS }, bucket: 2, script: id })),
    mustHappen: ['ok signal', 'ok script', 'script held a press', 'script stopped', 'timer due while down'],
    act() {
      const operator = random.pick(run.peers.filter(({ identity }) => identity.role === 'operator'));
      const roll = random.below(40);
      if (roll < 20) operator.ask({ do: 'signal', lift: 'tally', event: 'POKE' });
      else if (roll < 30) operator.ask({ do: 'goto', lift: 'quest', floor: random.below(FLOORS) });
      else if (roll < 31) operator.ask({ do: 'signal', lift: 'quest', event: 'BREAK' });
      else if (roll < 33) operator.ask({ do: 'script', lift: 'quest', name: 'quest' });
    },
    applied: ({ event }) => (event === 'POKE' ? () => pokes++ : undefined),
    watch(world, process) {
      if (startedAt !== null && lastBeats < Math.floor((clock.now() - startedAt) / BEAT_MS))
        note('timer due while down');
      let before = world.lifts.get('quest').status;
      world.events.on('restarted', (lift) => lift.info.id === 'quest' && (before = lift.status));
      world.events.on('changed', ({ info, status }) => {
        if (info.id !== 'quest' || !process.alive) return;
        const isHeld = [before, status].every(({ script }) => script?.state === 'holding');
        assert.ok(!isHeld || before.leg || !status.leg, 'a cabin left while its script held it');
        if (isHeld && status.requested?.length > before.requested?.length) note('script held a press');
        if (before.script && !status.script) note('script stopped');
        before = status;
      });
    },
    started(authority) {
      // Until its first write a script would start afresh after a crash.
      if (startedAt === null) authority.commit();
      startedAt ??= clock.now();
    },
    afterTurn() {
      const { beats } = contextOf('drum');
      const due = Math.floor((run.host.world.entities.reached - startedAt) / BEAT_MS);
      assert.equal(beats, due, 'a timer did not fire once, at its own time');
      assert.equal(contextOf('tally').beats, beats, "a script's command was not given exactly once");
      lastBeats = beats;
    },
    atEnd: () => assert.equal(contextOf('tally').pokes, pokes, 'a stored signal was not heard exactly once'),
  };
}
