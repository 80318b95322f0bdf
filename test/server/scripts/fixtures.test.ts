import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createMachine } from 'xstate';
import { command } from '../../../machines';
import { ScriptLibrary } from '../../../server/engine/world/supervisors/scriptLibrary';
import { folderWith } from '../../support/files';
import { FLOORS, Site } from '../store/site';
import { startScripted } from './rig';

const fixture = (name) => readFileSync(new URL(`../store/fixtures/${name}`, import.meta.url));
const WRITTEN_AT = 62_000;

const quest = createMachine({
  id: 'quest',
  context: ({ input }) => input,
  initial: 'waiting',
  states: {
    waiting: { tags: 'holdsLift', after: { 5000: 'over' } },
    over: { entry: command(({ context }) => ({ do: 'goto', floor: context.floor })) },
  },
});

/** Each lift is named after the state that it was stored in. */
const SERVICES = {
  scripted: 'normal',
  reserved: 'reserved',
  returning: 'fire_recall',
  delayed: 'fire_recall',
  home: 'fire_recall',
  firefighter: 'firefighter',
  independent: 'independent',
  out_of_service: 'out_of_service',
};
const lifts = Object.keys(SERVICES).map((id) => ({ id, floors: FLOORS }));

async function fromSave() {
  const saved = JSON.parse(fixture('charts.json'));
  const { scope, clock, warnings } = await startScripted({ quest }, { lifts, saved });
  const power = () => scope.setFlags('delayed', { powered: true });
  return { clock, warnings, view: (id) => scope.get(id), power };
}

function fromSqlite() {
  const folder = folderWith({ 'hoistway.db': fixture('charts.db') })();
  const site = new Site({ lifts }, folder, {}, WRITTEN_AT, new ScriptLibrary({ quest }));
  const power = () => site.must({ do: 'power', lift: 'delayed', value: true });
  return { clock: site.clock, warnings: () => site.warnings, view: (id) => site.view(id), power };
}

// Users have stores like these. Neither the files nor these values may change: a new shape needs a migration.
test.each([
  ['a save', fromSave],
  ['a SQLite store', fromSqlite],
])('the script and every service in %s carry on', async (_, open) => {
  const { clock, warnings, view, power } = await open();
  expect(warnings()).toEqual([]);
  expect(Object.fromEntries(lifts.map(({ id }) => [id, view(id).service]))).toEqual(SERVICES);
  clock.advance(2999);
  expect(view('scripted')).toMatchObject({ script: { state: 'waiting' }, restrictions: ['holdsLift'] });
  clock.advance(1);
  expect(view('scripted').targetFloor).toBe(4);
  clock.advance(4999);
  expect(view('reserved').holder).toBe('robot');
  clock.advance(1);
  expect(view('reserved').service).toBe('normal');
  await power();
  clock.advance(120_000);
  for (const id of ['returning', 'delayed', 'home'])
    expect(view(id)).toMatchObject({ service: 'fire_recall', state: 'open', activeFloor: 2 });
});
