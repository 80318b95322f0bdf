import type { Entities } from '../entities';
import type { Entity } from '../entity';
import type { Lift } from '../lift';
import { Bank, type BankSettings } from './bank';

const keyOf = (name: string, bucket: number): string => `${bucket} ${name}`;

/** Keeps each lift in its bank, and has a bank look at its calls again after any change to a car. */
export class Banks {
  private readonly banks = new Map<string, Bank>();
  private readonly bankOf = new Map<Lift, Bank>();

  constructor(
    private readonly entities: Entities,
    readonly settings: BankSettings,
  ) {
    const { events } = entities;
    events.on('added', (entity) => this.enrol(entity));
    events.on('edited', (entity) => this.enrol(entity));
    events.on('leaving', (entity, at) => {
      if (entity.kind === 'lift') this.release(entity, at);
    });
    events.on('removed', (entity) => this.strikeOff(entity));
    events.on('changed', (entity, at) => {
      const bank = entity.kind === 'lift' ? this.bankOf.get(entity) : undefined;
      if (bank && !bank.isBusy) entities.setAlarm(bank, at);
    });
  }

  get(name: string, bucket: number): Bank | undefined {
    return this.banks.get(keyOf(name, bucket));
  }

  /** Before a car leaves its bank, the others take its calls. */
  private release(lift: Lift, now: number): void {
    const bank = this.bankOf.get(lift);
    if (!bank) return;
    bank.cars.delete(lift);
    for (const call of lift.status.hallCalls ?? []) bank.place(call, lift, now);
    bank.cars.add(lift);
  }

  private enrol(lift: Entity): void {
    this.strikeOff(lift);
    if (lift.kind !== 'lift' || lift.info.bank === null) return;
    const key = keyOf(lift.info.bank, lift.info.bucket);
    const bank = this.banks.get(key) ?? new Bank(lift.info.bank, this.entities, this.settings);
    this.banks.set(key, bank);
    this.bankOf.set(lift, bank);
    bank.cars.add(lift);
    // No earlier than any car's present state, so that after a restart it falls in order among their deadlines.
    this.entities.setAlarm(bank, Math.max(...[...bank.cars].map(({ status }) => status.since)));
  }

  private strikeOff(lift: Entity): void {
    const bank = lift.kind === 'lift' ? this.bankOf.get(lift) : undefined;
    if (!bank || lift.kind !== 'lift') return;
    this.bankOf.delete(lift);
    if (!bank.cars.delete(lift) || bank.cars.size > 0) return;
    this.entities.setAlarm(bank, null);
    this.banks.delete(keyOf(bank.name, lift.info.bucket));
  }
}
