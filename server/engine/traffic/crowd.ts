import { sameCall } from '../../../machines/bank/dispatcher';
import type { Direction } from '../../../machines/lift/cabinContext';
import { isRestricted } from '../../../machines/lift/restrictions';
import { findStop, stopHeight } from '../../../machines/lift/shaft';
import type { Command } from '../../../machines/protocol/command';
import type { Bank } from '../world/banks/bank';
import type { ScheduledTask } from '../world/entities';
import type { Lift } from '../world/lift';
import type { World } from '../world/world';
import type { Journey, Passenger } from './passengers';

interface Waiting extends Passenger {
  readonly direction: Direction;
  /** Some car that stops here skips their floor. A hall button could bring that one for ever, so they call their own. */
  readonly needsOwnCar: boolean;
}

type Aboard = Omit<Journey, 'deliveredAt'>;

const PEOPLE = { id: 'traffic', role: 'operator' } as const;
/** People whose press was refused try again this often. */
const RETRY_MS = 5000;

const takesPublic = ({ status }: Lift): boolean => !isRestricted(status, 'leavesBank');

const isBoarding = (car: Lift, floor: number): boolean => {
  const { state, full, floor: here } = car.status;
  return here === floor && (state === 'opening' || state === 'open') && !full && takesPublic(car);
};

const isComing = (car: Lift, floor: number, direction: Direction): boolean =>
  (isBoarding(car, floor) && car.status.lantern === direction) ||
  (car.status.hallCalls ?? []).some((call) => sameCall({ floor, direction }, call));

/**
 * Passengers who use one bank as people would: they press its buttons, take the car whose lantern points
 * their way, and hold its doors while they pass. They run among the world's own deadlines.
 */
export class Crowd implements ScheduledTask {
  readonly waiting = new Map<number, Waiting[]>();
  readonly aboard = new Map<Lift, Aboard[]>();
  /** Until when someone is in each car's doorway. */
  private readonly passingUntil = new Map<Lift, number>();
  private next: Passenger | undefined;
  private readonly stopListening: () => void;

  constructor(
    private readonly world: World,
    private readonly bank: Bank,
    private readonly source: Iterator<Passenger, unknown>,
    private readonly transferMs: number,
    private readonly onDelivered: (journey: Journey) => void,
  ) {
    this.next = this.draw();
    world.entities.schedule(this, this.next?.arrivesAt ?? null);
    this.stopListening = world.events.on('changed', (entity, at) => {
      if (entity.kind === 'lift' && bank.cars.has(entity)) world.entities.schedule(this, at);
    });
  }

  get count(): number {
    return [...this.waiting.values(), ...this.aboard.values()].reduce(
      (sum, people) => sum + people.length,
      0,
    );
  }

  get isDone(): boolean {
    return !this.next && this.count === 0;
  }

  stop(now: number): void {
    this.stopListening();
    this.world.entities.schedule(this, null);
    this.world.advance(now);
    for (const [car, people] of this.aboard)
      if (people.length > 0) this.give({ do: 'load', lift: car.info.id, value: 0 }, now);
  }

  run(now: number): void {
    for (; this.next && this.next.arrivesAt <= now; this.next = this.draw()) this.arrive(this.next);
    const wakes = [...this.bank.cars].map((car) => this.serve(car, now));
    const pressed = this.pressButtons(now);
    const wake = Math.min(
      this.next?.arrivesAt ?? Infinity,
      this.count > 0 ? now + RETRY_MS : Infinity,
      ...wakes,
    );
    this.world.entities.schedule(this, pressed ? now : Number.isFinite(wake) ? wake : null);
  }

  private draw(): Passenger | undefined {
    const drawn = this.source.next();
    return drawn.done ? undefined : drawn.value;
  }

  private give(command: Command, now: number): boolean {
    return this.world.perform(PEOPLE, command, now).ok;
  }

  private arrive(passenger: Passenger): void {
    const { from, to } = passenger;
    const floors = [...this.bank.cars].find((car) => this.takes(car, passenger))?.info.floors;
    if (!floors) return;
    const queue = this.waiting.get(from) ?? [];
    const needsOwnCar = [...this.bank.cars].some(
      (car) => findStop(car.info.floors, from) && !this.takes(car, passenger),
    );
    queue.push({
      ...passenger,
      needsOwnCar,
      direction: stopHeight(floors, to) > stopHeight(floors, from) ? 'up' : 'down',
    });
    this.waiting.set(from, queue);
  }

  private takes({ info }: Lift, { from, to }: Passenger): boolean {
    return findStop(info.floors, from) !== undefined && findStop(info.floors, to) !== undefined;
  }

  /** Returns when this car next needs looking at. */
  private serve(car: Lift, now: number): number {
    const { id: lift, tuning } = car.info;
    const { state, floor, requested } = car.status;
    const people = this.aboard.get(car) ?? [];
    this.aboard.set(car, people);
    if (state !== 'open') {
      this.passingUntil.delete(car);
      // Someone whom the doors shut in presses again.
      const missed =
        takesPublic(car) && (state === 'moving' || state === 'idle')
          ? people.find(({ to }) => !requested.includes(to))
          : undefined;
      if (missed) this.give({ do: 'goto', lift, floor: missed.to }, now);
      return Infinity;
    }
    const wasPassing = this.passingUntil.get(car);
    let [until, hasMoved] = [wasPassing ?? now, false];
    while (until <= now && this.transfer(car, people, now)) [until, hasMoved] = [now + this.transferMs, true];
    if (until > now) this.passingUntil.set(car, until);
    else this.passingUntil.delete(car);
    // The dwell starts again while someone passes, and once more as the last one clears the doorway.
    const holds = (hasMoved || wasPassing !== undefined) && car.status.since < now;
    if (holds && !this.give({ do: 'goto', lift, floor }, now)) return until > now ? until : Infinity;
    return until > now ? Math.min(until, now + Math.max(1, tuning.doorDwellMs * 0.9)) : Infinity;
  }

  /** Moves one person out, or else one in. Whom a car out of its bank will not deliver gets out to wait again. */
  private transfer(car: Lift, people: Aboard[], now: number): boolean {
    const { id: lift, capacity } = car.info;
    const { floor, lantern, openedAt, requested } = car.record;
    const leaver = people.findIndex(
      ({ to }) => to === floor || !(takesPublic(car) || requested.includes(to)),
    );
    const queue = this.waiting.get(floor) ?? [];
    const joiner =
      leaver < 0 && people.length < capacity && takesPublic(car)
        ? queue.findIndex((one) => (one.needsOwnCar || one.direction === lantern) && this.takes(car, one))
        : -1;
    for (const one of leaver < 0 ? [] : people.splice(leaver, 1)) {
      if (one.to === floor) this.onDelivered({ ...one, deliveredAt: Math.max(openedAt, one.answeredAt) });
      else this.arrive({ arrivesAt: one.arrivesAt, from: floor, to: one.to });
    }
    for (const one of joiner < 0 ? [] : queue.splice(joiner, 1)) {
      people.push({ ...one, lift, answeredAt: Math.max(openedAt, one.arrivesAt) });
      this.give({ do: 'goto', lift, floor: one.to }, now);
    }
    if (leaver < 0 && joiner < 0) return false;
    this.give({ do: 'load', lift, value: people.length }, now);
    return true;
  }

  /** Returns whether anyone lit a button or brought a car. */
  private pressButtons(now: number): boolean {
    const cars = [...this.bank.cars];
    const before = cars.map(({ status }) => status);
    for (const [floor, queue] of this.waiting) {
      for (const direction of ['up', 'down'] as const) {
        const isWanted = queue.some((one) => one.direction === direction && !one.needsOwnCar);
        if (isWanted && !cars.some((car) => isComing(car, floor, direction))) {
          this.give(
            { do: 'hall', bank: this.bank.name, bucket: cars[0]?.info.bucket, floor, direction },
            now,
          );
        }
      }
      const ownCar = queue.find((one) => one.needsOwnCar);
      if (ownCar)
        this.callOwnCar(
          cars.filter((car) => takesPublic(car) && this.takes(car, ownCar)),
          floor,
          now,
        );
    }
    return cars.some(({ status }, index) => status !== before[index]);
  }

  private callOwnCar(cars: readonly Lift[], floor: number, now: number): void {
    if (cars.some((car) => car.status.requested.includes(floor) || isBoarding(car, floor))) return;
    const car = cars.find(
      ({ status }) => !status.full && !(status.floor === floor && status.state === 'closing'),
    );
    if (car) this.give({ do: 'call', lift: car.info.id, floor }, now);
  }
}
