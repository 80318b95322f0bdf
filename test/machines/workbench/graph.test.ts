import { describe, expect, test } from 'vitest';
import { and, createActor, createMachine, not, or } from 'xstate';
import { cabinMachine } from '../../../machines/lift/cabin';
import { chartGraph } from '../../../machines/workbench/graph';
import { transitionId } from '../../../machines/workbench/transitionIds';
import { playerMachine } from './player';

const player = chartGraph(playerMachine);
const cabin = chartGraph(cabinMachine);
const state = (graph, key) => graph.states.find((candidate) => candidate.key === key);
const from = (graph, key) => graph.transitions.filter(({ source }) => source === state(graph, key).id);

describe('a chart graph', () => {
  test('is plain JSON', () => {
    for (const graph of [player, cabin]) expect(JSON.parse(JSON.stringify(graph))).toStrictEqual(graph);
  });

  test('words combined guards alike after a minifier has renamed them', () => {
    const minified = (guard) => Object.defineProperty(guard, 'name', { value: 'e' });
    const guard = minified(and(['a', minified(or(['b', minified(not('c'))]))]));
    expect(chartGraph(createMachine({ on: { GO: { guard } } })).transitions[0].guard).toBe(
      'a and (b or not c)',
    );
  });

  test('tells parallel, initial, final and history states apart', () => {
    expect(state(player, 'on')).toMatchObject({ kind: 'parallel', initial: null, exit: ['fade'] });
    expect(state(player, 'track').initial.target).toBe('player.on.track.loading');
    expect(state(player, 'ended').kind).toBe('final');
    expect(state(player, 'resume').history).toEqual({ deep: true, defaults: [] });
    expect(state(player, 'last').history).toEqual({ deep: false, defaults: ['player.on.volume.loud'] });
  });

  test('holds always, after, invoke outcomes and onDone', () => {
    expect(from(player, 'playing')[0]).toMatchObject({ trigger: { kind: 'always' }, guard: 'atEnd' });
    expect(from(player, 'failed')).toMatchObject([
      { trigger: { kind: 'after', delay: 500 }, guard: 'hasTrack and not isOffline' },
    ]);
    expect(from(player, 'loading').map(({ trigger }) => trigger)).toEqual([
      { kind: 'invoke', actor: 'fetchTrack', outcome: 'done' },
      { kind: 'invoke', actor: 'fetchTrack', outcome: 'error' },
    ]);
    expect(from(player, 'on').at(-1).trigger).toEqual({ kind: 'done', state: 'player.on' });
  });

  test('lists the actions that were written, and not the timers behind after', () => {
    expect(state(player, 'failed')).toMatchObject({ entry: [], exit: [] });
    expect(state(player, 'loading').entry).toEqual(['assign(tries)']);
    expect(player.raises).toEqual(['POWER']);
  });

  test('keeps every target, and the params of an action', () => {
    expect(from(player, 'off')[1].targets).toEqual(['player.on.track.playing', 'player.on.volume.muted']);
    expect(from(player, 'player')[1]).toMatchObject({
      targets: [],
      actions: ['report(level: info, times: 2)'],
    });
    expect(from(cabin, 'moving')[0]).toMatchObject({ guard: 'isTimedTrip', actions: ['refuse(busy)'] });
  });

  test('carries deadlines and descriptions', () => {
    expect(state(cabin, 'open').deadline).toEqual({ event: 'DWELL_OVER', after: 'doorDwellMs' });
    expect(state(player, 'off').description).toBe('Silent <b>and</b> dark.');
  });

  test('survives circular params', () => {
    const params = { name: 'loop' };
    params.self = params;
    const graph = chartGraph(createMachine({ entry: { type: 'note', params } }));
    expect(graph.states[0].entry).toEqual(['note(name: loop, self: {name: loop, self: …})']);
  });
});

describe('a transition id', () => {
  test('is unique, even where names hold its separator', () => {
    const tricky = createMachine({
      initial: 'x',
      states: { x: { id: 'a', on: { 'b:c': 'y' } }, y: { id: 'a:b', on: { c: 'x' } } },
    });
    for (const { transitions } of [player, cabin, chartGraph(tricky)]) {
      expect(new Set(transitions.map(({ id }) => id)).size).toBe(transitions.length);
    }
  });

  test('maps the microsteps of a running actor to the graph, with implementations provided', () => {
    const actor = createActor(playerMachine.provide({ guards: { atEnd: () => true } })).start();
    const taken = [];
    actor.system.inspect((seen) => {
      if (seen.type === '@xstate.microstep') taken.push(...seen._transitions.map(transitionId));
    });
    actor.send({ type: 'DEMO' });
    actor.stop();
    expect(taken).toEqual([from(player, 'off')[1].id, from(player, 'playing')[0].id]);
  });
});
