import type { Report } from '../document/report';
import { quote } from '../document/wording';

/** One spelling for each 64-bit value, reached without ever making it a number. */
export function resolveEngineEntity(text: string, report: Report): string | undefined {
  const digits = /^(?:0x)?0*([0-9a-f]{1,16})$/i.exec(text.trim())?.[1];
  if (digits !== undefined) return `0x${digits.toUpperCase().padStart(16, '0')}`;
  report.fail(
    `engineEntity ${quote(text)} is not a 64-bit value in hex. Give up to 16 hex digits, such as 0x1F.`,
  );
  return undefined;
}

/** An entity is one lift in each bucket. This is also the id that adoption gives that lift. */
export const entityKey = (engineEntity: string, bucket: number): string =>
  `${engineEntity.replace(/^0x0{0,15}/, '').toLowerCase()}@${bucket}`;
