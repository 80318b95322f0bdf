import type { HallCall } from '../../../machines/lift/cabinContext';
import type { Lift } from '../lift';
import { bankKey } from './banks';

export interface BankSummary {
  readonly id: string;
  readonly bucket: number;
  readonly cars: string[];
  /** Each with the car that is to answer it. */
  readonly calls: (HallCall & { readonly car: string })[];
}

/** The banks as these lifts alone show them, so that a player learns nothing of a car out of its sight. */
export function describeBanks(lifts: readonly Lift[]): BankSummary[] {
  const banks = new Map<string, BankSummary>();
  for (const { info, status } of lifts) {
    if (info.bank === null) continue;
    const key = bankKey(info.bank, info.bucket);
    const bank = banks.get(key) ?? { id: info.bank, bucket: info.bucket, cars: [], calls: [] };
    banks.set(key, bank);
    bank.cars.push(info.id);
    bank.calls.push(...(status.hallCalls ?? []).map((call) => ({ ...call, car: info.id })));
  }
  return [...banks.values()];
}
