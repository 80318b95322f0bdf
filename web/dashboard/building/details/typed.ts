import { findStop, type Floor } from '../../../../machines/lift/shaft';

/** A number as people type or paste it, with a true minus sign or a decimal comma. NaN if it is none. */
export function typedNumber(text: string): number {
  const plain = text
    .trim()
    .replace('−', '-')
    .replace(/,(?=\d{1,2}$)/, '.');
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/** A floor by what its button says, or else by its number. */
export const typedFloor = (floors: readonly Floor[], text: string): Floor | undefined =>
  floors.find(({ name }) => name.toLowerCase() === text.trim().toLowerCase()) ??
  findStop(floors, typedNumber(text));
