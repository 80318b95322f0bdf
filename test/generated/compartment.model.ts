import { expect } from 'vitest';
import { compartmentModel } from '../../machines/workbench/models/compartment';
import { roughly, serverAdapter } from './support/adapter';
import { BoxOracle } from './support/boxOracle';
import { NUDGE_MS, openSite, VEHICLE } from './support/site';

const DRIVING_SPEED = 5;

async function openVehicle(create) {
  const site = await openSite({ lifts: [] }, create);
  const { clock, operator } = site;
  const box = (at = clock.now()) => operator.compartments.get(VEHICLE, at);
  const oracle = new BoxOracle(box(), clock.now());

  async function waitUntil(at) {
    await site.advanceTo(at);
    oracle.see(box(), clock.now());
  }

  async function passDeadline(at) {
    await waitUntil(at - 1);
    await waitUntil(at + NUDGE_MS);
  }

  async function toggle(parked) {
    await operator.command({ do: 'speed', compartment: VEHICLE, value: parked ? 0 : DRIVING_SPEED });
    const answer = await operator.toggle(VEHICLE);
    oracle.see(box(), clock.now(), parked);
    return answer;
  }

  async function runOut() {
    while (oracle.dueAt !== null) await passDeadline(oracle.dueAt);
  }

  return { ...site, box, oracle, waitUntil, passDeadline, toggle, runOut };
}

const poseOf = ({ boxHeight, doorAngle }) => [boxHeight, doorAngle];

const adapter = serverAdapter({
  open: openVehicle,
  async perform(rig, { type, at, parked }) {
    if (type !== 'TOGGLE') return rig.passDeadline(at);
    await rig.waitUntil(at);
    return rig.toggle(parked);
  },
  compare({ box, oracle }, { state, observed: { since, ...motion } }) {
    expect(box().state).toBe(state);
    expect({
      dueAt: oracle.dueAt,
      from: poseOf(box(since)),
      to: poseOf(box(motion.dueAt ?? since)),
    }).toEqual(roughly(motion));
  },
});

export default { ...compartmentModel, adapter };
