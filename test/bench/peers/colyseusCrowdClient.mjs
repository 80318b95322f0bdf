import { Client } from '@colyseus/sdk';
import { crowdOf } from '../crowd/workload.mjs';

async function join(url, token) {
  const room = await new Client(url).join('crowd', { token });
  await new Promise((resolve) => room.onStateChange.once(resolve));
  return room;
}

export async function connectBot({ url, token, onUpdate }) {
  const room = await join(url, token);
  room.serializer.patch = () => {};
  room.onStateChange(onUpdate);
  return (inputs) => room.send('inputs', inputs);
}

export async function connectWitness({ url, token, riders }) {
  const room = await join(url, token);
  const bases = new Map(crowdOf(riders).building.lifts.map(({ id, shaft }) => [id, shaft.base]));
  return {
    play: (_, input) => room.send('inputs', [input]),
    places: () =>
      [...room.state.riders]
        .filter(([id]) => id !== token)
        .map(([id, { x, y, lift }]) => {
          const [baseX, baseY] = bases.get(lift) ?? [0, 0];
          return [id, [baseX + x / 100, baseY + y / 100]];
        }),
  };
}
