import {
  DISPATCHERS,
  type Candidate,
  type Dispatcher,
  type DispatchQuestion,
} from '../../../../machines/bank/dispatcher';
import { Forecast } from '../../../../machines/bank/forecast';
import type { HallCall } from '../../../../machines/lift/cabinContext';
import { stopHeight } from '../../../../machines/lift/shaft';
import {
  liftSnapshot,
  type LiftInfo,
  type LiftSnapshot,
  type LiftStatus,
} from '../../../../machines/protocol/lift';
import type { Lift } from '../lift';

export interface BankSettings {
  readonly dispatcher: Dispatcher;
  readonly warn: (message: string) => void;
}

/** What a dispatcher is shown of a car. A review asks about many calls, in which most cars do not change. */
interface CarView {
  readonly info: LiftInfo;
  readonly status: LiftStatus;
  readonly now: number;
  readonly snapshot: LiftSnapshot;
  readonly forecast: Forecast;
}

/** Asks a bank's dispatcher for a car, and falls back to `eta` if it fails. */
export class CarChooser {
  /** Stands in for the server's dispatcher while an operator tries it on live traffic. */
  trialDispatcher: Dispatcher | null = null;
  private views = new WeakMap<Lift, CarView>();
  private hasWarned = false;

  constructor(
    private readonly bank: string,
    private readonly settings: BankSettings,
  ) {}

  choose(call: HallCall, cars: readonly Lift[], current: Lift | null, now: number): Lift | undefined {
    const ask = (dispatcher: Dispatcher): Lift | undefined => {
      const answer: unknown = dispatcher(this.question(call, cars, current, now));
      if (answer instanceof Promise) answer.catch(() => undefined);
      return cars.find(({ info }) => info.id === answer);
    };
    try {
      const chosen = ask(this.trialDispatcher ?? this.settings.dispatcher);
      if (chosen) return chosen;
      throw new TypeError('it did not return the id of one of the cars');
    } catch (error) {
      const cause = error instanceof Error ? error.message : 'it threw';
      if (!this.hasWarned)
        this.settings.warn(
          `The dispatcher failed for bank "${this.bank}": ${cause}. Whenever it does, "eta" decides.`,
        );
      this.hasWarned = true;
      // The dispatcher may have spoilt the snapshots that it was given.
      this.views = new WeakMap();
      return ask(DISPATCHERS.eta);
    }
  }

  private question(
    call: HallCall,
    cars: readonly Lift[],
    current: Lift | null,
    now: number,
  ): DispatchQuestion {
    const candidate = (car: Lift): Candidate => {
      const { info, snapshot, forecast } = this.viewOf(car, now);
      return {
        lift: snapshot,
        distance: Math.abs(stopHeight(info.floors, call.floor) - snapshot.height),
        estimate: () => forecast.estimate(call, now),
      };
    };
    const { floor, direction, since } = call;
    return {
      bank: this.bank,
      call: { floor, direction, since },
      cars: cars.map(candidate),
      current: current?.info.id ?? null,
      now,
    };
  }

  private viewOf(car: Lift, now: number): CarView {
    const { info, status } = car;
    const last = this.views.get(car);
    const isUnchanged = last?.info === info && last.status === status;
    if (isUnchanged && last.now === now) return last;
    const forecast = last?.forecast ?? new Forecast(info, car.record);
    if (!isUnchanged) forecast.update(info, car.record);
    const view = { info, status, now, forecast, snapshot: liftSnapshot(info, status, now) };
    this.views.set(car, view);
    return view;
  }
}
