import assert from 'node:assert/strict';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../server/engine/world/limits';
import { startAuthority } from '../../../server/engine/startAuthority';
import { randomFrom } from '../../support/random';
import { VirtualClock } from '../../support/virtualClock';
import { memoryDisk } from '../../system/memoryStore';
import { asStored, watch } from './oracles';
import { CARS, randomSite } from './randomSite';

const [FIRST_SEED, SEEDS] = [Number(process.env.SEED ?? 1), Number(process.env.SEEDS ?? 40)];
const STEPS = 80;
/** Long enough for the slowest law to visit every floor. */
const SETTLE_MS = 1e8;
const OPERATOR = { id: 'operator', role: 'operator' };

/** The real authority, on a store that can fail, with the oracles watching. */
class Run {
  clock = new VirtualClock(1000);
  log = [];
  isDiskFull = false;
  deferred = [];
  openDisk = memoryDisk();

  constructor(building, reached) {
    Object.assign(this, { building, reached });
    this.start();
  }

  start() {
    const disk = this.openDisk();
    const write = (changes) => {
      if (this.isDiskFull) throw new Error('The disk is full.');
      disk.write(changes);
    };
    const settings = { limits: { ...DEFAULT_LIMITS, operatorRequestsPerS: 1e6 }, warn: assert.fail };
    const storage = { store: { ...disk, write }, defer: (commit) => this.deferred.push(commit) };
    this.authority = startAuthority(this.building, this.clock, settings, storage);
    watch(this.authority.world, this);
  }

  note(...line) {
    this.log = [...this.log.slice(-11), line];
  }

  lift(id) {
    return this.authority.world.lifts.get(id);
  }

  /** Each lift's record and chart state. Revisions rise when a change is taken back, so they are left out. */
  get states() {
    return CARS.map((id) => this.lift(id)).map(({ record, actor }) =>
      asStored({ ...record, revision: 0, value: actor.getSnapshot().value }),
    );
  }

  flush() {
    while (this.deferred.length > 0) this.deferred.shift()();
  }

  wait(ms) {
    this.clock.advance(ms);
    this.authority.present();
    this.flush();
  }

  give(command) {
    const before = this.states;
    let answer;
    this.note(this.clock.now(), command, this.isDiskFull ? 'on a full disk' : '');
    this.verb = command.do;
    this.authority.request(OPERATOR, { command }, (result) => (answer = result));
    this.verb = undefined;
    this.flush();
    this.note(answer);
    if (!answer.ok) assert.deepEqual(this.states, before, 'a refused command changed something');
    else if (['goto', 'call', 'divert'].includes(command.do)) {
      const { requested, floor, leg } = this.lift(command.lift).status;
      // Doors that take no time have opened and shut already.
      const hasStopped = !leg || leg.startedAt === this.clock.now();
      const isHere = floor === command.floor && hasStopped;
      assert.ok(requested.includes(command.floor) || isHere, 'an accepted press is not lit');
    }
    this.reached.add(answer.ok ? command.do : answer.reason);
  }

  restart() {
    const before = this.states;
    this.note('restart');
    this.authority.stop();
    this.start();
    assert.deepEqual(this.states, before, 'a restart changed something');
  }

  giveAll(...commands) {
    for (const lift of CARS) for (const command of commands) this.give({ ...command, lift });
  }
}

function checkRecallsEnd(run) {
  run.giveAll({ do: 'power', value: true }, { do: 'obstruct', value: false }, { do: 'resume' });
  run.wait(SETTLE_MS);
  if (run.lift('A').status.held) run.give({ do: 'toggle', compartment: 'box' });
  run.wait(SETTLE_MS);
  for (const { status, charts, info } of CARS.map((id) => run.lift(id))) {
    if (status.service !== 'fire_recall') continue;
    const { alarmFloor } = charts.serviceChart.snapshot.context;
    const shown = [info.id, status.state, status.floor, status.requested, status.hallCalls];
    assert.deepEqual(shown, [info.id, 'open', alarmFloor, [], undefined], 'a recall did not end');
    run.reached.add('finished recall');
  }
}

function checkAllComesToRest(run) {
  run.giveAll(
    { do: 'alarm', value: false },
    { do: 'service', value: 'normal' },
    { do: 'holdDoors', value: false },
    { do: 'load', value: 0 },
  );
  run.wait(SETTLE_MS);
  for (const { status, charts, info } of CARS.map((id) => run.lift(id))) {
    const shown = [info.id, status.state, status.requested, status.hallCalls, status.restrictions, charts];
    assert.deepEqual(shown, [info.id, 'idle', [], undefined, undefined, null], 'it did not come to rest');
  }
  assert.equal(run.authority.world.nextDueAt, null);
}

function play(seed, reached) {
  const random = randomFrom(seed);
  const site = randomSite(random);
  const run = new Run(site.building, reached);
  try {
    for (let step = 0; step < STEPS; step++) {
      const untilDue = Math.min(9000, (run.authority.world.nextDueAt ?? Infinity) - run.clock.now());
      run.wait(random.pick([0, untilDue, random.between(0, untilDue), random.between(0, 1500)]));
      if (random.chance(0.08)) run.restart();
      run.isDiskFull = random.chance(0.08);
      run.give(site.command());
      run.isDiskFull = false;
      run.wait(0);
    }
    checkRecallsEnd(run);
    checkAllComesToRest(run);
    return [];
  } catch (error) {
    return [`SEED=${seed}: ${error.message}\n${run.log.map((line) => JSON.stringify(line)).join('\n')}`];
  }
}

test('any mix of commands, restarts and failed writes keeps every promise', { timeout: 600_000 }, () => {
  const reached = new Set();
  const failures = Array.from({ length: SEEDS }, (_, index) => play(FIRST_SEED + index, reached)).flat();
  expect(failures.length, failures[0]).toBe(0);
  // A replay of a few seeds cannot reach everything.
  if (SEEDS < 40) return;
  const wanted = [
    ...['braking', 'paused', 'held', 'overloaded', 'waiting', 'obstructed', 'nudgeDue', 'nudging'],
    ...['independent', 'reserved', 'firefighter', 'out_of_service', 'finished recall'],
    ...['stop', 'define', 'retune', 'teleport', 'toggle', 'unavailable'],
  ];
  expect(wanted.filter((one) => !reached.has(one))).toEqual([]);
});
