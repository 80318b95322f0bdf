import { onScopeDispose, shallowRef, type Ref } from 'vue';
import { liveTrafficSchema, type TrafficRequest } from '../../../../machines/bank/traffic';
import type { Command } from '../../../../machines/protocol/command';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import type { LiftSnapshot } from '../../../../machines/protocol/lift';
import { readAnswer } from '../../../../machines/protocol/answer';
import type { Client } from '../../../client/api';
import { askOnce } from '../../../client/extension';
import type { DrawnIds } from '../../../vue/useFrame';
import { perClient } from '../../shell/perClient';

const ROUND_MS = 3000;
const MAX_LIFTS = 8;
/** In five minutes. It keeps a car at work, and builds no queue. */
const ARRIVALS_PER_CAR = 15;

/** The lifts and the box that this page keeps moving. */
interface Driven {
  readonly lifts: readonly string[];
  readonly box: string | undefined;
}

interface Life {
  /** The bank in which the server runs traffic, whoever started it. */
  readonly bank: Readonly<Ref<string | undefined>>;
  readonly driven: Readonly<Ref<Driven | undefined>>;
  readonly isPending: Readonly<Ref<boolean>>;
  /** The latest refusal since the last start or stop. */
  readonly fault: Readonly<Ref<string | undefined>>;
  readonly readTraffic: () => Promise<void>;
  readonly start: (among: DrawnIds) => Promise<void>;
  readonly stop: () => Promise<void>;
}

/** A lift that somebody has switched off, locked or taken out of normal service is left alone. */
const isFree = ({ flags, service, floors }: LiftSnapshot): boolean =>
  flags.powered && !flags.locked && service === 'normal' && floors.length > 1;

/** Down through its floors, and from the bottom to the top. */
function nextTrip({ id, activeFloor: floor, floors, lockedFloors }: LiftSnapshot): Command[] {
  const open = floors.filter((one) => one.floor === floor || !lockedFloors.includes(one.floor));
  const index = open.findIndex((one) => one.floor === floor);
  const next = open.at(index - 1);
  return next && next.floor !== floor ? [{ do: 'goto', lift: id, floor: next.floor }] : [];
}

const isOpening = ({ state }: CompartmentSnapshot): boolean =>
  ['lowering', 'doorOpening', 'open'].includes(state);

function liven(client: Client): Life {
  const bank = shallowRef<string>();
  const driven = shallowRef<Driven>();
  const isPending = shallowRef(false);
  const fault = shallowRef<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** The box comes out once at each stop of its lift, which could otherwise never leave. */
  let openedAt: number | undefined;
  onScopeDispose(() => {
    clearTimeout(timer);
    driven.value = undefined;
  });

  async function traffic(request: TrafficRequest): Promise<void> {
    const answer = await new Promise((resolve) => askOnce(client, ['traffic', request], resolve));
    const read = readAnswer(liveTrafficSchema, answer);
    if (read.ok) bank.value = read.running?.bank;
    else if (request.do !== 'status') fault.value = `Could not ${request.do} the traffic. ${read.message}`;
  }

  async function give(commands: readonly Command[]): Promise<void> {
    const results = await Promise.all(commands.map((command) => client.command(command)));
    fault.value = results.find((result) => !result.ok)?.message ?? fault.value;
  }

  function boxCommands(id: string | undefined): Command[] {
    const box = id === undefined ? undefined : client.compartments.get(id);
    if (!box) return [];
    const toggle: Command[] = [{ do: 'toggle', compartment: box.id }];
    const carrier = box.lift === null ? undefined : client.lifts.get(box.lift);
    if (box.state !== 'closed') return box.state === 'open' ? toggle : [];
    if (!carrier) return toggle;
    if (carrier.targetFloor !== null || carrier.activeFloor === openedAt) return [];
    openedAt = carrier.activeFloor;
    return toggle;
  }

  /** A scripted lift is only set going: the rest is its script's. */
  async function round({ lifts, box }: Driven, isFirst: boolean): Promise<void> {
    // What has been removed meanwhile is no longer named as running.
    const mine = {
      lifts: lifts.filter((id) => client.lifts.get(id)),
      box: client.compartments.get(box ?? '')?.id,
    };
    driven.value = mine;
    const trips = mine.lifts
      .flatMap((id) => client.lifts.get(id) ?? [])
      .filter((lift) => isFree(lift) && lift.state === 'idle' && !lift.held && (isFirst || !lift.script))
      .flatMap(nextTrip);
    if (client.connection === 'connected')
      await Promise.all([give([...boxCommands(mine.box), ...trips]), traffic({ do: 'status' })]);
    if (driven.value === mine) timer = setTimeout(() => void round(mine, false), ROUND_MS);
  }

  async function start(among: DrawnIds): Promise<void> {
    const lifts = among.lifts.flatMap((id) => client.lifts.get(id) ?? []).filter(isFree);
    const boxes = among.compartments.flatMap((id) => client.compartments.get(id) ?? []);
    const car = lifts.find((lift) => lift.bank !== null);
    await traffic({ do: 'status' });
    if (car?.bank && bank.value === undefined) {
      const rate = ARRIVALS_PER_CAR * lifts.filter((lift) => lift.bank === car.bank).length;
      await traffic({
        do: 'start',
        demand: { bank: car.bank, bucket: car.bucket, pattern: 'lunch', rate, seed: 1 },
      });
    }
    const others = lifts
      .filter((lift) => lift.bank !== bank.value)
      .slice(0, MAX_LIFTS)
      .map(({ id }) => id);
    const box =
      boxes.find(({ lift }) => others.includes(lift ?? '')) ?? boxes.find(({ lift }) => lift === null);
    if (others.length === 0 && !box) {
      if (bank.value === undefined) fault.value ??= 'No lift here is free to move.';
      return;
    }
    openedAt = undefined;
    await round({ lifts: others, box: box?.id }, true);
  }

  async function stop(): Promise<void> {
    const id = driven.value?.box;
    const box = id === undefined ? undefined : client.compartments.get(id);
    clearTimeout(timer);
    driven.value = undefined;
    // A box that was left open would hold its lift.
    if (box && isOpening(box)) await give([{ do: 'toggle', compartment: box.id }]);
    if (bank.value !== undefined) await traffic({ do: 'stop' });
  }

  async function alone(work: () => Promise<void>): Promise<void> {
    if (isPending.value) return;
    [isPending.value, fault.value] = [true, undefined];
    await work().finally(() => (isPending.value = false));
  }

  return {
    bank,
    driven,
    isPending,
    fault,
    readTraffic: () => traffic({ do: 'status' }),
    start: (among) => alone(() => start(among)),
    stop: () => alone(stop),
  };
}

/** Keeps a building busy by an operator's own commands, in every view, until it is stopped or the page is closed. */
export const useLife = perClient(liven);
