import { expect, test } from 'vitest';
import { banks } from './parts/banks';
import { hostEvents } from './parts/hostEvents';
import { riders } from './parts/riders';
import { scripts } from './parts/scripts';
import { unreadLinks } from './parts/unreadLinks';
import { simulate } from './simulation';

/** The cars never get the dispatcher's events that `isDropped` picks. */
const dropping =
  (isDropped) =>
  ({ world: { entities } }) => {
    const send = entities.sendLift.bind(entities);
    entities.sendLift = (lift, event) =>
      event.type === 'DISPATCH' && isDropped(event, lift.status.hallCalls?.length ?? 0)
        ? { ok: true }
        : send(lift, event);
  };

/** A call is taken from its car, and the next car never hears of it. */
function losingHandovers(host) {
  let isHandover = false;
  dropping(({ hallCalls }, lit) => {
    const isLost = isHandover;
    isHandover = hallCalls?.length < lit;
    return isLost;
  })(host);
}

function sinkingRiders({ backend: { rides } }) {
  const tick = rides.riders.tick.bind(rides.riders);
  rides.riders.tick = (now) => {
    tick(now);
    for (const rider of rides.riders.all.values())
      if (rider.body.lift) rider.body = { ...rider.body, position: rider.body.position.with(2, -0.01) };
  };
}

function ignoringCongestion({ backend }) {
  const connect = backend.connect.bind(backend);
  backend.connect = ({ send, close }, visitor) => connect({ send, close, congested: false }, visitor);
}

const tellingAtOnce = ({ authority }) => (authority.outbox.hold = (tell) => tell('stored'));

/** As XState would by itself, a restart gives the timer its whole delay again. */
function restartingTimers({ world, authority }) {
  const drum = world.supervisors.get(world.lifts.get('drum'), 'scriptChart');
  for (const timer of drum.running.timers.waiting)
    timer.span = { ...timer.span, dueAt: authority.clock.now() + timer.delayMs };
  drum.schedule();
}

const doubling =
  (event) =>
  ({ world }) => {
    const apply = world.apply.bind(world);
    world.apply = (who, command, ...rest) => {
      if (command.event === event) apply(who, command, ...rest);
      return apply(who, command, ...rest);
    };
  };

function ignoringTags({ world: { supervisors } }) {
  const supervision = supervisors.roster.supervision.bind(supervisors.roster);
  supervisors.roster.supervision = (lift) => ({ ...supervision(lift), restrictions: [] });
}

test.each([
  [/lit in two cars/, banks, dropping(({ hallCalls }, lit) => hallCalls?.length < lit)],
  [/went out unanswered/, banks, losingHandovers],
  [/did not park/, banks, dropping(({ parkAt }) => typeof parkAt === 'number')],
  [/last stored load/, banks, dropping(({ load }) => load === 2)],
  [/sank through the floor/, riders, sinkingRiders],
  [/reads nothing/, unreadLinks, ignoringCongestion],
  [/at its own time/, scripts, restartingTimers],
  [/not given exactly once/, scripts, doubling('BEAT')],
  [/not heard exactly once/, scripts, doubling('POKE')],
  [/while its script held it/, scripts, ignoringTags],
  [/the host/, hostEvents, tellingAtOnce],
])('a planted fault is reported as %s', async (message, part, plant) => {
  const planter = (run) => ({ started: () => plant(run.host) });
  const threeSeeds = async () => {
    for (const seed of [1, 2, 3]) await simulate(seed, { parts: [part, planter] });
  };
  await expect(threeSeeds()).rejects.toThrow(message);
});
