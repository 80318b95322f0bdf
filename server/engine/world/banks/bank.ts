import { isInService, leavesTowards } from '../../../../machines/bank/agreement';
import { sameCall } from '../../../../machines/bank/dispatcher';
import type { CabinEvent, HallCall } from '../../../../machines/lift/cabinContext';
import { switchRefusal } from '../../../../machines/lift/cabinRefusals';
import { isRestricted } from '../../../../machines/lift/restrictions';
import { OK, refuse, type Refusal, type Result } from '../../../../machines/protocol/result';
import type { Entities, ScheduledTask } from '../entities';
import type { Lift } from '../lift';
import { CarChooser, type BankSettings } from './carChooser';

/** A call this old stays with its car, whose sweep is sure to reach it. So no dispatcher can starve one. */
const SETTLED_AFTER_MS = 60_000;
/**
 * A call costs about as much as its bank has cars times floors. A review does this much at a time, which is all
 * the calls of an ordinary bank.
 */
const REVIEW_WORK = 100_000;
/** A review of more work than this is followed by a rest, since the cars of a busy bank change all the time. */
const LIGHT_WORK = 2000;
const REST_MS = 500;

const callsOf = (car: Lift): readonly HallCall[] => car.status.hallCalls ?? [];

const reaches = ({ info }: Lift, { floor, direction, cars }: HallCall): boolean =>
  leavesTowards(info.floors, floor, direction) && (cars?.includes(info.id) ?? true);

const serves = (car: Lift, call: HallCall): boolean =>
  reaches(car, call) &&
  !isRestricted(car.status, 'leavesBank') &&
  !car.status.lockedFloors?.includes(call.floor);

interface LitCall {
  readonly car: Lift;
  readonly call: HallCall;
}

/**
 * Cars that share hall buttons. It keeps no calls: each lit call is in the chart of exactly one car, so
 * calls are stored, replicated and inspected with their lifts.
 */
export class Bank implements ScheduledTask {
  readonly cars = new Set<Lift>();
  readonly chooser: CarChooser;
  /** Its own changes to its cars are no reason to look again. */
  private isBusy = false;
  private latestAt = -Infinity;
  /** What a review that is resting has yet to look at, and whether another must follow it. */
  private unreviewed: LitCall[] = [];
  private isReviewOwed = false;
  private restsUntil = -Infinity;

  constructor(
    readonly name: string,
    private readonly entities: Entities,
    settings: BankSettings,
  ) {
    this.chooser = new CarChooser(name, settings);
  }

  /** The cars that go that way from the call's floor, whatever they are doing. */
  reaching(call: HallCall): Lift[] {
    return [...this.cars].filter((car) => reaches(car, call));
  }

  private serving(call: HallCall): Lift[] {
    return [...this.cars].filter((car) => serves(car, call));
  }

  press(call: HallCall, byPlayer: boolean): Result {
    const serving = this.serving(call);
    const refusals = (serving.length > 0 ? serving : [...this.cars]).map(({ status }) =>
      switchRefusal(status, byPlayer),
    );
    const [reason] = refusals;
    if (reason && !refusals.includes(null))
      return refuse(reason, `No car of bank "${this.name}" can take the call.`);
    if (this.light(call, call.since)) return OK;
    const [car] = this.reaching(call);
    if (!car) return this.noSuchButton(call);
    const { service = 'normal', lockedFloors } = car.status;
    const cause = lockedFloors?.includes(call.floor)
      ? `has floor ${call.floor} locked`
      : service === 'normal'
        ? 'is kept out of it by its script'
        : `has the service ${service}`;
    return refuse('locked', `No car of bank "${this.name}" can take the call: "${car.info.id}" ${cause}.`);
  }

  cancel(call: HallCall): Result {
    for (const { car } of this.litCalls().filter((lit) => sameCall(lit.call, call)))
      this.takeFrom(car, call, call.since);
    return this.reaching(call).length > 0 ? OK : this.noSuchButton(call);
  }

  /**
   * Says whether the call is now lit, which takes a car that goes that way from its floor. People who may use
   * some of the same cars share one call, for those cars. So the calls of one button never have a car in common.
   */
  light(call: HallCall, now: number): boolean {
    const serving = this.serving(call);
    const shared = this.litCalls().find(
      (lit) => sameCall(lit.call, call) && serving.some((car) => serves(car, lit.call)),
    );
    if (!shared) this.place(call, null, now);
    else if (call.cars && this.serving(shared.call).some((car) => !serving.includes(car))) {
      const cars = call.cars.filter((id) => shared.call.cars?.includes(id) ?? true);
      const narrowed = { ...shared.call, cars };
      const hallCalls = callsOf(shared.car).map((lit) => (lit === shared.call ? narrowed : lit));
      this.tell(shared.car, { type: 'DISPATCH', hallCalls, at: now });
      if (callsOf(shared.car).includes(narrowed)) this.place(narrowed, shared.car, now);
    }
    return serving.length > 0;
  }

  /** Schedules a review, never before the latest change: a restored car must not set off in the past. */
  lookAgain(at: number): void {
    this.latestAt = Math.max(this.latestAt, at);
    if (this.isBusy) return;
    if (this.unreviewed.length > 0) this.isReviewOwed = true;
    else this.entities.schedule(this, Math.max(this.latestAt, this.restsUntil));
  }

  /** Reviews its calls at that instant, and not before. */
  restUntil(at: number): void {
    this.restsUntil = Math.max(this.restsUntil, at);
    // A failed write takes a review back, with all that came after it. So it goes behind the rest of that instant.
    this.entities.schedule(this, null);
    const run = (): void => this.entities.schedule(this, Math.max(this.latestAt, this.restsUntil));
    this.entities.schedule({ run }, at);
  }

  /** Gives a call to the best car. With none in service it stays lit, on a car that will serve it when it can. */
  place(call: HallCall, holder: Lift | null, now: number): void {
    const keeper = holder && this.cars.has(holder) && serves(holder, call) ? holder : null;
    const current = keeper && isInService(keeper.status) ? keeper : null;
    if (current && (current.status.target === call.floor || now - call.since >= SETTLED_AFTER_MS)) return;
    const serving = this.serving(call);
    const able = serving.filter(({ status }) => isInService(status));
    const chosen =
      able.length > 1
        ? this.chooser.choose(call, able, current, now)
        : (able[0] ?? keeper ?? serving.find(({ status }) => status.powered) ?? serving[0]);
    if (chosen === holder) return;
    if (holder) this.takeFrom(holder, call, now);
    // A car that a scope adopts again may bring back a call that has since been made anew.
    if (chosen && !callsOf(chosen).some((lit) => sameCall(lit, call)))
      this.tell(chosen, {
        type: 'DISPATCH',
        hallCalls: [...callsOf(chosen), call],
        parkAt: null,
        at: now,
      });
  }

  /** Looks at every call again, oldest first, and parks the cars that have stood for long enough. */
  run(now: number): void {
    // Its choices could be neither stored nor taken back. It is woken when the store works again.
    if (this.entities.isStoreFailing && !this.entities.undoSteps) return;
    this.isBusy = true;
    if (this.unreviewed.length === 0) {
      this.unreviewed = this.litCalls().sort((a, b) => a.call.since - b.call.since);
      this.isReviewOwed = false;
    }
    let [workOfCall, nextAt] = [1, Infinity];
    for (const { info } of this.cars) workOfCall += info.floors.length;
    const part = this.unreviewed.splice(0, Math.ceil(REVIEW_WORK / workOfCall));
    for (const { car, call } of part) {
      if (this.cars.has(car) && callsOf(car).includes(call)) this.place(call, car, now);
    }
    for (const car of this.cars) nextAt = Math.min(nextAt, this.park(car, now));
    this.restsUntil = part.length * workOfCall > LIGHT_WORK ? now + REST_MS : now;
    if (this.unreviewed.length > 0 || this.isReviewOwed) nextAt = this.restsUntil;
    this.isBusy = false;
    this.entities.schedule(this, Number.isFinite(nextAt) ? nextAt : null);
  }

  private tell(car: Lift, event: CabinEvent): void {
    if (this.isBusy) this.entities.events.emit('deciding');
    this.entities.sendLift(car, event);
  }

  private takeFrom(car: Lift, call: HallCall, at: number): void {
    this.tell(car, {
      type: 'DISPATCH',
      hallCalls: callsOf(car).filter((lit) => !sameCall(lit, call)),
      at,
    });
  }

  private noSuchButton({ direction, floor }: HallCall): Refusal {
    return refuse('unknown_floor', `No car of bank "${this.name}" goes ${direction} from floor ${floor}.`);
  }

  private litCalls(): LitCall[] {
    const lit: LitCall[] = [];
    for (const car of this.cars) for (const call of callsOf(car)) lit.push({ car, call });
    return lit;
  }

  /** Returns when the car will be due to park, if it has yet to. */
  private park(car: Lift, now: number): number {
    const { park } = car.info;
    if (!park) return Infinity;
    const { status } = car;
    if (status.state !== 'idle' || status.floor === park.floor || !isInService(status) || status.load)
      return Infinity;
    const dueAt = status.since + park.afterMs;
    if (dueAt > now) return dueAt;
    this.tell(car, { type: 'DISPATCH', parkAt: park.floor, at: now });
    return Infinity;
  }
}
