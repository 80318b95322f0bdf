import { describe, expect, test } from 'vitest';
import { createActor, createMachine, raise } from 'xstate';
import { cabinMachine } from '../../../machines/lift/cabin';
import { chartGraph } from '../../../machines/workbench/graph';
import { describeBypass, proveOnlyThrough } from '../../../machines/workbench/safety';
import { situationsOf } from '../../../machines/workbench/situations';
import { playerMachine } from './player';

const SHUT_BEFORE_MOVING = {
  from: ['cabin.doors.opening', 'cabin.doors.open', 'cabin.doors.closing'],
  to: 'cabin.moving',
  through: { state: 'cabin.doors.closing', event: 'DOORS_SHUT' },
};

function bypass(machine, rule) {
  const graph = chartGraph(machine);
  const verdict = proveOnlyThrough(graph, rule);
  return verdict.holds ? null : describeBypass(graph, verdict.path).replaceAll(`${graph.id}.`, '');
}

function amended(config, [key, ...rest], extra) {
  if (key === undefined) return { ...config, ...extra, on: { ...config.on, ...extra.on } };
  return { ...config, states: { ...config.states, [key]: amended(config.states[key], rest, extra) } };
}

describe('the cabin', () => {
  test('gets from an open door to movement only by the end of closing', () => {
    expect(bypass(cabinMachine, SHUT_BEFORE_MOVING)).toBeNull();
  });

  test.each([
    [
      'in a door state',
      ['doors', 'open'],
      { on: { GO: '#cabin.moving' } },
      'doors.open --GO--> moving.travelling',
    ],
    [
      'on the parent',
      ['doors'],
      { on: { GO: 'idle' } },
      'doors.opening --GO--> idle --always--> moving.travelling',
    ],
    ['on the root', [], { on: { GO: '.moving.paused' } }, 'doors.opening --GO--> moving.paused'],
    [
      'in an always whose guard never passes',
      ['doors', 'open'],
      { always: { guard: () => false, target: '#cabin.moving' } },
      'doors.open --always--> moving.travelling',
    ],
    [
      'on a timer',
      ['doors', 'closing'],
      { after: { 50: '#cabin.moving' } },
      'doors.closing --after 50 ms--> moving.travelling',
    ],
    [
      'straight to closed',
      ['doors', 'open'],
      { on: { SLAM: 'closed' } },
      'doors.open --SLAM--> doors.closed --done--> idle --always--> moving.travelling',
    ],
    [
      'that cuts closing short',
      ['doors', 'closing'],
      { on: { SLAM: 'closed' } },
      'doors.closing --SLAM--> doors.closed --done--> idle --always--> moving.travelling',
    ],
  ])('fails the proof with a shortcut %s', (_, path, extra, expected) => {
    const copy = createMachine(amended(cabinMachine.config, path, extra), cabinMachine.implementations);
    expect(bypass(copy, SHUT_BEFORE_MOVING)).toBe(expected);
  });
});

describe('a proof', () => {
  const rule = { from: ['m.a'], to: 'b', through: { state: 'c' } };
  const gated = (entrance) =>
    createMachine({
      id: 'm',
      initial: 'a',
      states: {
        a: { on: { IN: entrance } },
        work: {
          initial: 'c',
          on: { OUT: 'a' },
          states: { c: { id: 'c', on: { NEXT: 'b' } }, b: { id: 'b' }, back: { type: 'history' } },
        },
      },
    });

  test('enters a parent by its initial state', () => {
    expect(bypass(gated('work'), rule)).toBeNull();
  });

  test('follows history to what it may remember', () => {
    expect(bypass(gated('work.back'), rule)).toBe('a --IN--> b');
  });

  test('sees another region move while the first stands still', () => {
    const machine = createMachine({
      id: 'm',
      type: 'parallel',
      states: {
        door: { initial: 'shut', states: { shut: { id: 'c', on: { OPEN: 'open' } }, open: { id: 'a' } } },
        motor: { initial: 'off', states: { off: { on: { GO: 'on' } }, on: { id: 'b' } } },
      },
    });
    const verdict = proveOnlyThrough(chartGraph(machine), { ...rule, from: ['m.motor.off'] });
    expect(describeBypass(chartGraph(machine), verdict.path)).toBe('a + m.motor.off --GO--> a + b');
  });

  test('lets a parallel state finish only when every region has', () => {
    for (const state of ['player.on.track.ended', 'player.on.volume.broken']) {
      expect(
        bypass(playerMachine, { from: ['player.on'], to: 'player.spent', through: { state } }),
      ).toBeNull();
    }
  });

  test('sees a done event that is overtaken by a raised one', () => {
    const machine = createMachine({
      id: 'm',
      initial: 'doors',
      states: {
        doors: {
          initial: 'closing',
          on: { REOPEN: '.open' },
          onDone: 'moving',
          states: {
            open: { on: { CLOSE: 'closing' } },
            closing: { on: { SHUT: { target: 'closed', actions: raise({ type: 'REOPEN' }) } } },
            closed: { type: 'final' },
          },
        },
        moving: {},
      },
    });
    const actor = createActor(machine).start();
    actor.send({ type: 'SHUT' });
    expect(actor.getSnapshot().value).toBe('moving');
    expect(
      bypass(machine, { from: ['m.doors.open'], to: 'm.moving', through: { state: 'm.doors.closed' } }),
    ).toBe('doors.open --done--> moving');
  });

  test.each([
    [{ to: 'cabin.movng' }, 'has no state "cabin.movng". Did you mean "cabin.moving"?'],
    [{ from: [] }, 'no state to start from'],
    [{ through: { state: 'cabin.idle', event: 'DOORS_SHUT' } }, 'has no transition on "DOORS_SHUT"'],
  ])('refuses a rule that is wrong in %j', (change, message) => {
    expect(() => bypass(cabinMachine, { ...SHUT_BEFORE_MOVING, ...change })).toThrow(message);
  });

  test('refuses to hold merely because its start is never reached', () => {
    const machine = createMachine({
      id: 'm',
      initial: 'b',
      states: { a: {}, b: { id: 'b' }, c: { id: 'c' } },
    });
    expect(() => bypass(machine, rule)).toThrow('"m.a" is never active');
  });

  test('stops at its limit of combinations', () => {
    expect(() => situationsOf(chartGraph(playerMachine), 10)).toThrow('over 10 combinations');
  });
});
