import { expect, onTestFinished, test, vi } from 'vitest';
import { createMachine } from 'xstate';
import { parseBuilding } from '../../../machines/building/parseBuilding';
import { createServer } from '../../../server';
import { VirtualClock } from '../../support/virtualClock';
import { connect } from '../../../web/client';
import { writeDraft } from '../../../web/dashboard/editor/draft/check';
import { withProfile } from '../../../web/dashboard/editor/draft/draft';
import { Editor } from '../../../web/dashboard/editor/draft/editor';
import { Ride } from '../../../web/dashboard/editor/profile/ride';
import { changeFloor, deleteFloor } from '../../../web/dashboard/editor/shaft/floorEdits';

const building = {
  profiles: { default: { sounds: { travel: 'hum.ogg' } } },
  lifts: ['A', 'B'].map((id) => ({ id, floors: { count: 3, spacing: 4 } })),
};

async function setUp(options = {}) {
  const clock = new VirtualClock();
  const server = await createServer({ building, port: 0, token: 'key', clock, ...options });
  const client = await connect(server.url, { token: 'key', clock });
  onTestFinished(() => (client.close(), server.close()));
  const editor = new Editor();
  await editor.attach(client);
  const lift = (id) => editor.draft.value.lifts.get(id);
  const raise = (id, height) => editor.setLift(changeFloor(lift(id), 2, { height }));
  const inTime = (read) => expect.poll(() => (clock.advance(50), read()));
  return { client, editor, lift, raise, inTime };
}

test('only what changed is sent, and an applied edit can be undone and applied again', async () => {
  const { client, editor, lift, raise, inTime } = await setUp();
  const command = vi.spyOn(client, 'command');
  raise('A', 10);
  await editor.apply();
  await editor.attach(client);
  expect(command.mock.calls).toMatchObject([[{ do: 'apply', changes: [{ kind: 'lift', id: 'A' }] }]]);
  expect([lift('A').floors[2].height, editor.changeCount.value]).toEqual([10, 0]);
  await inTime(() => client.lifts.get('A').floors[2].height).toBe(10);
  editor.history.undo();
  await editor.apply();
  await inTime(() => client.lifts.get('A').floors[2].height).toBe(8);
});

test('another operator’s edit reaches the lifts that the draft has not touched', async () => {
  const { client, editor, lift, raise, inTime } = await setUp();
  raise('A', 10);
  for (const id of ['A', 'B'])
    await client.command({ do: 'define', definition: { id, floors: { count: 5 } } });
  await inTime(() => lift('B').floors.length).toBe(5);
  expect(lift('A').floors.length).toBe(3);
  expect(editor.changes.value.lifts.map(({ id }) => id)).toEqual(['A']);
});

test('edits of different floors are merged, and a clash is the person’s to settle', async () => {
  const { client, editor, lift, raise, inTime } = await setUp();
  const other = new Editor();
  await other.attach(client);
  const heights = () => client.lifts.get('A').floors.map(({ height }) => height);
  other.setLift(changeFloor(lift('A'), 1, { height: 5 }));
  raise('A', 10);
  await Promise.all([other.apply(), editor.apply()]);
  await inTime(heights).toEqual([0, 5, 10]);
  await Promise.all([other.refresh(), editor.refresh()]);

  other.setLift(changeFloor(lift('A'), 2, { height: 11 }));
  raise('A', 12);
  await other.apply();
  await editor.refresh();
  await editor.apply();
  expect(editor.clashes.value).toMatchObject([{ path: ['floors', 2, 'height'], mine: 12, theirs: 11 }]);
  editor.settle(() => 'theirs');
  expect([lift('A').floors[2].height, editor.changeCount.value]).toEqual([11, 0]);
});

test('undoing a new lift that was applied is a removal to apply', async () => {
  const { client, editor, lift, inTime } = await setUp();
  editor.setLift({ ...lift('A'), id: 'C' });
  await editor.apply();
  await inTime(() => client.lifts.all().length).toBe(3);
  editor.history.undo();
  expect(editor.kept.value.changes).toMatchObject([{ id: 'C', after: null }]);
  await editor.apply();
  await inTime(() => client.lifts.all().length).toBe(2);
});

test('a download keeps the profile keys that the editor has no control for', async () => {
  const { editor } = await setUp();
  const { profiles } = parseBuilding(writeDraft(editor.draft.value), 'draft.yaml').building;
  expect(profiles.get('default').sounds).toEqual({ travel: 'hum.ogg' });
});

test('a test ride travels, works its doors and comes to rest at its floor', async () => {
  const { client } = await setUp();
  const ride = new Ride(client.lifts.get('A'), 0, 2);
  const states = Array.from({ length: 100 }, (_, step) => ride.at(step * 100).state);
  expect([...new Set(states)]).toEqual(['moving', 'opening', 'open', 'closing', 'idle']);
  expect(ride.at(10_000).height).toBe(8);
});

test('an applied draft keeps the door settings and the recall floor, and can take them away', async () => {
  const { client, editor, lift, raise, inTime } = await setUp();
  const settings = { doorSensor: true, doorNudgeMs: 8000, holdOnOverload: true };
  await client.command({ do: 'retune', profile: 'default', values: settings });
  await client.command({ do: 'define', definition: { ...building.lifts[0], recallFloor: 1 } });
  await inTime(() => lift('A').recallFloor).toBe(1);
  const tune = (change) => {
    const draft = editor.draft.value;
    editor.replace(withProfile(draft, 'default', { ...draft.profiles.get('default'), ...change }));
    return editor.apply();
  };
  raise('A', 10);
  await tune({ cruiseSpeed: 2 });
  await inTime(() => client.lifts.get('A').floors[2].height).toBe(10);
  expect(client.lifts.get('A')).toMatchObject({ recallFloor: 1, tuning: { ...settings, cruiseSpeed: 2 } });

  await tune({ doorSensor: undefined, doorNudgeMs: undefined });
  const left = () => Object.keys(settings).filter((key) => key in client.lifts.get('A').tuning);
  await inTime(left).toEqual(['holdOnOverload']);
  expect(editor.changeCount.value).toBe(0);
});

test('the recall floor follows its floor to a new number, and goes when that does', async () => {
  const lift = { ...(await setUp()).lift('A'), recallFloor: 1 };
  expect(changeFloor(lift, 1, { floor: 7 }).recallFloor).toBe(7);
  expect(deleteFloor(lift, 1).recallFloor).toBeUndefined();
  expect(deleteFloor(lift, 2).recallFloor).toBe(1);
});

test("an edit keeps a lift's script, on the server and in the file", async () => {
  const lifts = [{ ...building.lifts[0], script: 'quest' }];
  const { client, editor, raise, inTime } = await setUp({
    building: { lifts },
    scripts: { quest: createMachine({}) },
  });
  raise('A', 10);
  await editor.apply();
  await inTime(() => client.lifts.get('A').floors[2].height).toBe(10);
  expect(client.lifts.get('A').script.name).toBe('quest');
  expect(JSON.stringify(writeDraft(editor.draft.value))).toContain('script: quest');
});
