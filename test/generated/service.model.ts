import { expect } from 'vitest';
import { serviceMachine } from '../../machines/service/service';
import { SAMPLE_PROFILE } from '../../machines/workbench/models/samples';
import { serviceModel } from '../../machines/workbench/models/service';
import { serverAdapter } from './support/adapter';
import { withChart } from './support/chartAdapter';
import { ServiceOracle } from './support/serviceOracle';
import { openSite } from './support/site';

const LIFT = 'A';
const FLOORS = [0, 1, 2, 3].map((floor) => ({ floor, height: floor * 3.5 }));
/** Time enough to serve every floor. */
const SETTLE_MS = 50_000;

/** A lift under way, with a floor waiting and a door hold, so that a service has something to drop. */
async function openBusyLift(create) {
  const lifts = [{ id: LIFT, floors: FLOORS, shaft: { length: 12 } }];
  const site = await openSite({ profiles: { default: { ...SAMPLE_PROFILE } }, lifts }, create);
  const { clock, operator, player } = site;
  const lift = () => operator.lifts.get(LIFT, clock.now());
  const oracle = new ServiceOracle();

  async function wait(ms) {
    await site.advanceTo(clock.now() + ms);
    oracle.see(lift(), clock.now());
  }

  async function order(name, fields = {}, sender = operator) {
    const [command, before] = [{ do: name, lift: LIFT, ...fields }, lift()];
    const answer = await sender.command(command);
    oracle.hear(command, answer, before, clock.now());
    await wait(0);
    return answer;
  }

  const restorePower = () => lift().flags.powered || order('power', { value: true });

  async function runOut() {
    await restorePower();
    await order('call', { floor: 3 }, player);
    await order('holdDoors', { value: false });
    await wait(SETTLE_MS);
    // Any lease has run out after this, which starts a last dwell.
    await wait(SETTLE_MS);
    oracle.seeAtRest(lift());
  }

  await order('goto', { floor: 3 });
  await order('goto', { floor: 0 });
  await order('holdDoors', { value: true });
  return { ...site, lift, wait, order, restorePower, runOut };
}

const change = (value) => (rig) => rig.order('service', { value });

/** An order is a command. For a report, the test brings about what is reported. */
const CAUSES = {
  NORMAL: change('normal'),
  INDEPENDENT: change('independent'),
  FIREFIGHTER: change('firefighter'),
  OUT_OF_SERVICE: change('out_of_service'),
  RESERVE: (rig, { holder, leaseMs }) => rig.order('reserve', { holder, leaseMs }),
  RELEASE: (rig, { holder }) => rig.order('release', { holder }),
  ALARM: (rig, { floor }) => rig.order('alarm', { value: true, floor }),
  ALL_CLEAR: (rig) => rig.order('alarm', { value: false }),
  async 'lift.asked'(rig, { command }) {
    await rig.restorePower();
    return rig.order(command.do, { floor: command.floor }, rig.player);
  },
  // A stop too many needs no cause: a diversion leaves the old target lit.
  async 'lift.changed'(rig, { lift }) {
    await rig.restorePower();
    if (lift.state === 'open') await rig.wait(SETTLE_MS);
    if (lift.state === 'idle') await rig.order('teleport', { floor: lift.activeFloor });
  },
  async 'lift.refused'(rig, { lift }) {
    await rig.order('power', { value: false });
    await rig.order('teleport', { floor: lift.activeFloor });
  },
};

const onServer = {
  ...serverAdapter({
    open: openBusyLift,
    perform: (rig, event) => CAUSES[event.type](rig, event),
    compare(rig, { state, observed: { holder } }) {
      const service = typeof state === 'string' ? state : Object.keys(state)[0];
      expect(rig.lift()).toMatchObject({ service, holder });
    },
  }),
  async wait(system, ms) {
    Object.assign(system, { sound: false, answer: undefined });
    await system.rig.wait(ms);
  },
};

const adapter = withChart(onServer, {
  machine: serviceMachine,
  model: serviceModel,
  // A server refuses an alarm to a floor that the lift lacks, before the chart hears of it.
  isBeyondServer: ({ reason }) => reason === 'unknown_floor',
  // A client sees neither the stage of a recall nor the commands that the chart gives.
  checksEveryStep: true,
});

export default { ...serviceModel, adapter };
