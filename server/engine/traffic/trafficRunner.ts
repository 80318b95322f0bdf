import { DISPATCHERS, type DispatcherName } from '../../../machines/bank/dispatcher';
import {
  DISPATCHER_NAMES,
  type Comparison,
  type LiveTraffic,
  type TrafficDemand,
  type TrafficRequest,
} from '../../../machines/bank/traffic';
import type { Building } from '../../../machines/building/building';
import { InputError } from '../../../machines/errors';
import { may, MAY_OPERATE, type Identity } from '../../../machines/protocol/identity';
import { OK, refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import type { Authority } from '../authority';
import type { Bank } from '../world/banks/bank';
import { Crowd } from './crowd';
import { summarise, waitS, type Journey } from './passengers';
import { planTraffic, type Plan } from './plan';
import { MAX_WAITING, study } from './study';

const KEPT_JOURNEYS = 500;
const WATCH_MS = 5000;
/** A comparison works this long, or this many steps on a clock that stands still, before the server has a turn. */
const [TURN_MS, TURN_STEPS] = [10, 500];
/**
 * Live traffic ends when bringing the world up to date takes over a batch's time for this long in all between
 * two watches. One slow turn may be the machine's doing, so each counts for at most half of it.
 */
const MAX_OVERRUN_MS = 300;
/** The distribution of waits is sent as this many evenly ranked ones. */
const RANKS = 100;

interface Live {
  readonly bank: Bank;
  readonly plan: Plan;
  readonly demand: TrafficDemand;
  readonly dispatcher: DispatcherName | null;
  readonly crowd: Crowd;
  readonly journeys: Journey[];
  overrunMs: number;
  cancelWatch: () => void;
}

export const checkTrafficRunner = (identity: Identity): Refusal | null =>
  may(identity, MAY_OPERATE) ? null : refuse('forbidden', 'Only an operator may run traffic.');

/** An operator's simulated passengers on the running server, and comparisons run beside it. Neither is stored. */
export class TrafficRunner {
  private live: Live | null = null;
  private ended: string | null = null;
  private last: LiveTraffic['last'];
  private isComparing = false;
  private isClosed = false;

  constructor(
    private readonly authority: Authority,
    /** Calls back after the server has had a turn. */
    private readonly defer: (callback: () => void) => void,
  ) {
    authority.events.on('overran', (tookMs) => {
      if (!this.live) return;
      this.live.overrunMs += Math.min(tookMs, MAX_OVERRUN_MS / 2);
      if (this.live.overrunMs >= MAX_OVERRUN_MS)
        this.stop('The server cannot keep its deadlines at that rate. Lower the rate.');
    });
  }

  async receive(identity: Identity, request: TrafficRequest): Promise<Result> {
    const refusal = checkTrafficRunner(identity);
    if (refusal) return refusal;
    // A cluster sends a stop to every bucket, and only the one that had traffic has something to record.
    const isAudited = request.do === 'start' || (request.do === 'stop' && this.live !== null);
    const result = await this.carryOut(request);
    if (isAudited) this.authority.record(identity.id, { ...request, do: `${request.do}Traffic` }, result);
    return result;
  }

  private async carryOut(request: TrafficRequest): Promise<Result> {
    try {
      if (request.do === 'compare') return await this.compare(request.demand, request.minutes);
      if (request.do === 'start') this.start(request.demand, request.dispatcher);
      if (request.do === 'stop') this.stop(null);
      return { ...OK, ...this.status() };
    } catch (error) {
      return refuse(
        error instanceof InputError ? 'invalid' : 'unavailable',
        error instanceof InputError ? error.message : undefined,
      );
    }
  }

  close(): void {
    this.isClosed = true;
    this.stop(null);
  }

  private plan(demand: TrafficDemand): { building: Building; plan: Plan } {
    const { name, profiles, lifts } = this.authority.world;
    const plan = planTraffic({ profiles, lifts: [...lifts.values()].map(({ info }) => info) }, demand);
    return { plan, building: { name, profiles: new Map(profiles), lifts: plan.cars, compartments: [] } };
  }

  private start(demand: TrafficDemand, dispatcher?: DispatcherName): void {
    const { world } = this.authority;
    const { plan } = this.plan(demand);
    const bank = world.banks.get(plan.bank.name, plan.bank.bucket);
    if (!bank) return;
    this.stop(null);
    bank.chooser.trialDispatcher = dispatcher ? DISPATCHERS[dispatcher] : null;
    const journeys: Journey[] = [];
    const crowd = new Crowd(
      world,
      bank,
      plan.people(this.authority.catchUp()),
      plan.transferMs,
      (journey) => {
        if (journeys.push(journey) > KEPT_JOURNEYS) journeys.shift();
      },
    );
    this.live = {
      bank,
      plan,
      demand,
      dispatcher: dispatcher ?? null,
      crowd,
      journeys,
      overrunMs: 0,
      cancelWatch: () => undefined,
    };
    this.watch(this.live);
    this.authority.catchUp();
  }

  private watch(live: Live): void {
    live.overrunMs = 0;
    if (live.bank.cars.size === 0) this.stop('The bank has no cars left.');
    else if (live.crowd.count > MAX_WAITING)
      this.stop(`The bank cannot carry that rate: over ${MAX_WAITING} people were waiting.`);
    else live.cancelWatch = this.authority.clock.after(WATCH_MS, () => this.watch(live));
  }

  private stop(cause: string | null): void {
    const { live, authority } = this;
    [this.live, this.ended] = [null, cause];
    if (!live) return;
    const { name: bank, bucket } = live.plan.bank;
    this.last = { bank, bucket, stoppedAt: authority.clock.now(), summary: summarise(live.journeys) };
    live.cancelWatch();
    live.bank.chooser.trialDispatcher = null;
    live.crowd.stop(authority.clock.now());
    authority.catchUp();
  }

  private status(): LiveTraffic {
    if (!this.live) return { running: null, ended: this.ended, ...(this.last && { last: this.last }) };
    const { plan, demand, dispatcher, crowd, journeys } = this.live;
    const queues = [...crowd.waiting].map(([floor, people]) => {
      const up = people.filter(({ direction }) => direction === 'up').length;
      return { floor, up, down: people.length - up };
    });
    return {
      running: {
        bank: plan.bank.name,
        bucket: plan.bank.bucket,
        demand,
        dispatcher,
        queues,
        summary: summarise(journeys),
      },
      ended: null,
    };
  }

  /** It takes turns with the server, so that real lifts keep their deadlines. */
  private async compare(demand: TrafficDemand, minutes: number): Promise<Result<Comparison>> {
    if (this.isComparing) return refuse('busy', 'Another comparison is running.');
    const { building, plan } = this.plan(demand);
    const { clock } = this.authority;
    const runs: Comparison['runs'] = [];
    this.isComparing = true;
    try {
      for (const dispatcher of DISPATCHER_NAMES) {
        const running = study(building, plan, DISPATCHERS[dispatcher], minutes);
        let step = running.next();
        while (!step.done) {
          await new Promise<void>((resolve) => this.defer(resolve));
          if (this.isClosed) return refuse('unavailable', 'The server has stopped.');
          const turnEnd = clock.now() + TURN_MS;
          for (let steps = 0; !step.done && steps < TURN_STEPS && clock.now() < turnEnd; steps++)
            step = running.next();
        }
        const { arrived, journeys, overloaded } = step.value;
        const waits = journeys.map(waitS).sort((a, b) => a - b);
        const waitsS = Array.from(
          { length: RANKS + 1 },
          (_, rank) => waits[Math.round((rank / RANKS) * (waits.length - 1))] ?? 0,
        );
        runs.push({ dispatcher, arrived, overloaded, waitsS, ...summarise(journeys) });
      }
    } finally {
      this.isComparing = false;
    }
    return { ok: true, runs };
  }
}
