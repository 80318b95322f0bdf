import {
  DISPATCHERS,
  sameCall,
  type Candidate,
  type Dispatcher,
  type DispatchQuestion,
} from '../../../../machines/bank/dispatcher';
import { isInService, leavesTowards } from '../../../../machines/bank/agreement';
import { estimate } from '../../../../machines/bank/estimate';
import type { Direction, HallCall } from '../../../../machines/lift/cabinContext';
import { switchRefusal } from '../../../../machines/lift/cabinGuards';
import { stopHeight } from '../../../../machines/lift/shaft';
import { liftSnapshot } from '../../../../machines/protocol/lift';
import { OK, refuse, type Result } from '../../../../machines/protocol/result';
import type { ScheduledTask, Entities } from '../entities';
import type { Lift } from '../lift';

/** A call this old stays with its car, whose sweep is sure to reach it. So no dispatcher can starve one. */
const SETTLED_AFTER_MS = 60_000;

export interface BankSettings {
  readonly dispatcher: Dispatcher;
  readonly warn: (message: string) => void;
}

const callsOf = (car: Lift): readonly HallCall[] => car.status.hallCalls ?? [];

const serves = ({ info }: Lift, { floor, direction }: Pick<HallCall, 'floor' | 'direction'>): boolean =>
  leavesTowards(info.floors, floor, direction);

/**
 * Cars that share hall buttons. It keeps no calls: each lit call is in the chart of exactly one car, so
 * calls are stored, replicated and inspected with their lifts.
 */
export class Bank implements ScheduledTask {
  readonly cars = new Set<Lift>();
  /** Stands in for the server's dispatcher while an operator tries it on live traffic. */
  trialDispatcher: Dispatcher | null = null;
  private hasWarned = false;
  /** Its own changes to its cars are no reason to look again. */
  private isBusy = false;
  private latestAt = -Infinity;

  constructor(
    readonly name: string,
    private readonly entities: Entities,
    private readonly settings: BankSettings,
  ) {}

  press(floor: number, direction: Direction, byPlayer: boolean, now: number): Result {
    const call = { floor, direction, since: now };
    const serving = [...this.cars].filter((car) => serves(car, call));
    const refusals = (serving.length > 0 ? serving : [...this.cars]).map(({ status }) =>
      switchRefusal(status, byPlayer),
    );
    const [reason] = refusals;
    if (reason && !refusals.includes(null))
      return refuse(reason, `No car of bank "${this.name}" can take the call.`);
    if (serving.length === 0)
      return refuse('unknown_floor', `No car of bank "${this.name}" goes ${direction} from floor ${floor}.`);
    this.light(call, now);
    return OK;
  }

  /** Says whether the call is now lit, which takes a car that goes that way from its floor. */
  light(call: HallCall, now: number): boolean {
    const serving = [...this.cars].filter((car) => serves(car, call));
    if (!serving.some((car) => callsOf(car).some((lit) => sameCall(lit, call)))) this.place(call, null, now);
    return serving.length > 0;
  }

  /** Schedules a review, never before the latest change: a restored car must not set off in the past. */
  lookAgain(at: number): void {
    this.latestAt = Math.max(this.latestAt, at);
    if (!this.isBusy) this.entities.schedule(this, this.latestAt);
  }

  /** Gives a call to the best car. With none in service it stays lit, on a car that will serve it when it can. */
  place(call: HallCall, holder: Lift | null, now: number): void {
    const serving = [...this.cars].filter((car) => serves(car, call));
    const able = serving.filter(({ status }) => isInService(status));
    const isSettled =
      holder &&
      able.includes(holder) &&
      (holder.status.target === call.floor || now - call.since >= SETTLED_AFTER_MS);
    if (isSettled) return;
    const stopgap =
      holder && serving.includes(holder)
        ? holder
        : (serving.find(({ status }) => status.powered) ?? serving[0]);
    const chosen = able.length > 1 ? this.choose(call, able, holder, now) : (able[0] ?? stopgap);
    if (chosen === holder) return;
    if (holder)
      this.entities.sendLift(holder, {
        type: 'DISPATCH',
        hallCalls: callsOf(holder).filter((lit) => !sameCall(lit, call)),
        at: now,
      });
    // A car that a scope adopts again may bring back a call that has since been made anew.
    if (chosen && !callsOf(chosen).some((lit) => sameCall(lit, call)))
      this.entities.sendLift(chosen, {
        type: 'DISPATCH',
        hallCalls: [...callsOf(chosen), call],
        parkAt: null,
        at: now,
      });
  }

  /** Looks at every call again, oldest first, and parks the cars that have stood for long enough. */
  run(now: number): void {
    this.isBusy = true;
    const lit = [...this.cars].flatMap((car) => callsOf(car).map((call) => ({ car, call })));
    for (const { car, call } of lit.sort((a, b) => a.call.since - b.call.since)) {
      if (callsOf(car).includes(call)) this.place(call, car, now);
    }
    const parksAt = Math.min(...[...this.cars].map((car) => this.park(car, now)));
    this.isBusy = false;
    this.entities.schedule(this, Number.isFinite(parksAt) ? parksAt : null);
  }

  /** Returns when the car will be due to park, if it has yet to. */
  private park(car: Lift, now: number): number {
    const {
      info: { park },
      status,
    } = car;
    if (
      !park ||
      status.state !== 'idle' ||
      status.floor === park.floor ||
      !isInService(status) ||
      status.load
    )
      return Infinity;
    const dueAt = status.since + park.afterMs;
    if (dueAt > now) return dueAt;
    this.entities.sendLift(car, { type: 'DISPATCH', parkAt: park.floor, at: now });
    return Infinity;
  }

  private choose(call: HallCall, able: readonly Lift[], holder: Lift | null, now: number): Lift | undefined {
    const candidate = ({ info, record }: Lift): Candidate => {
      const lift = liftSnapshot(info, record, now);
      return {
        lift,
        distance: Math.abs(stopHeight(info.floors, call.floor) - lift.height),
        estimate: () => estimate(info, record, call, now),
      };
    };
    const current = holder && able.includes(holder) ? holder.info.id : null;
    // Made afresh for the fallback, since a plug-in may have changed the one that it was given.
    const question = (): DispatchQuestion => ({
      bank: this.name,
      call: { ...call },
      cars: able.map(candidate),
      current,
      now,
    });
    const named = (id: unknown): Lift | undefined => able.find(({ info }) => info.id === id);
    try {
      const answer: unknown = (this.trialDispatcher ?? this.settings.dispatcher)(question());
      const chosen = named(answer);
      if (chosen) return chosen;
      if (answer instanceof Promise) answer.catch(() => undefined);
      throw new TypeError('it did not return the id of one of the cars');
    } catch (error) {
      const cause = error instanceof Error ? error.message : 'it threw';
      if (!this.hasWarned)
        this.settings.warn(
          `The dispatcher failed for bank "${this.name}": ${cause}. Whenever it does, "eta" decides.`,
        );
      this.hasWarned = true;
      return named(DISPATCHERS.eta(question()));
    }
  }
}
