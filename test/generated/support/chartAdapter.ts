import { expect } from 'vitest';
import { createActor, SimulatedClock } from 'xstate';

/**
 * Runs the chart beside a server's adapter. From a step that `isBeyondServer`, the path goes on with the chart
 * alone, against its recorded results. With `checksEveryStep`, the steps before are held to those too.
 */
export const withChart = (onServer, { machine, model, isBeyondServer, checksEveryStep = false }) => ({
  async start(create?) {
    const clock = new SimulatedClock();
    const actor = createActor(machine, { input: model.input, clock });
    const system = { actor, clock, emitted: [], isOnServer: true, server: await onServer.start(create) };
    actor.on('*', (event) => system.emitted.push(event));
    actor.start();
    return system;
  },
  async send(system, event) {
    system.isOnServer &&= !isBeyondServer(event);
    if (system.isOnServer) await onServer.send(system.server, event);
    system.actor.send(event);
  },
  async wait(system, ms) {
    if (system.isOnServer) await onServer.wait(system.server, ms);
    system.clock.increment(ms);
  },
  check(system, expected) {
    const [snapshot, emitted] = [system.actor.getSnapshot(), system.emitted.splice(0)];
    if (system.isOnServer) onServer.check(system.server, expected);
    if (system.isOnServer && !checksEveryStep) return;
    expect(
      { state: snapshot.value, observed: model.observe(snapshot), emitted },
      'the recorded result',
    ).toEqual({
      emitted: [],
      ...expected,
    });
  },
  stop({ actor, server }) {
    actor.stop();
    return onServer.stop(server);
  },
});
