import { connect } from 'hoistway/client';
import { createServer } from 'hoistway/server';

const server = await createServer({
  building: { lifts: [{ id: 'A', floors: { count: 5, spacing: 3.5 } }] },
  port: 0,
});
const client = await connect(server.url, { token: server.token });

const arrived = new Promise((resolve) => {
  client.on('updated', (lift) => lift.activeFloor === 1 && resolve(lift));
});
console.log(await client.request('A', 1, 'call'));
console.log(`The cabin stopped at ${(await arrived).height} m.`);

client.close();
await server.close();
