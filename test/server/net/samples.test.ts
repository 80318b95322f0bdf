import { expect, test } from 'vitest';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { toBuildingFile } from '../../../machines/building/toBuildingFile';
import { folderWith } from '../../support/files';
import { startServer, TOKEN, TOWER } from '../../support/server';

const withSounds = (sounds) => ({ ...TOWER, profiles: { default: { sounds } } });

test('exactly the samples that the building file names are served', async () => {
  const sounds = { arrival: './sfx/glöckchen #1.wav', travel: 'gone.ogg' };
  const path = folderWith({
    'tower.json': JSON.stringify(withSounds(sounds)),
    'sfx/glöckchen #1.wav': 'ding',
    'other.wav': 'dong',
  });
  const { server, join } = await startServer({ building: path('tower.json') });
  const get = (name) => fetch(`${server.url}/sounds/${name}`);
  const client = await join(TOKEN);
  expect(client.lifts.get('A').tuning.sounds).toEqual({ ...sounds, arrival: 'sfx/glöckchen #1.wav' });

  const bell = await get(`sfx/${encodeURIComponent('glöckchen #1.wav')}`);
  expect([bell.headers.get('content-type'), await bell.text()]).toEqual(['audio/wav', 'ding']);
  const values = { sounds: { arrival: 'other.wav' } };
  expect(await client.command({ do: 'retune', profile: 'default', values })).toMatchObject({ ok: true });
  for (const name of ['other.wav', 'tower.json', 'gone.ogg', 'sfx', '', '%E0'])
    expect((await get(name)).status, name).toBe(404);
});

test.each([
  ['../bell.wav', 'inside the building'],
  ['/bell.wav', 'inside the building'],
  ['C:\\bell.wav', 'inside the building'],
  ['notes.txt', 'not an audio file'],
])('the sample %s is refused', async (file, message) => {
  await expect(startServer({ building: withSounds({ arrival: file }) })).rejects.toThrow(message);
});

test('samples are kept when a building is written out and read back', () => {
  const { building } = resolveBuilding(withSounds({ arrival: 'bell.wav' }));
  const { profiles } = resolveBuilding(toBuildingFile(building)).building;
  expect(profiles.get('default').sounds).toEqual({ arrival: 'bell.wav' });
});
