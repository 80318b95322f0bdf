import type { Report } from './reader/report';
import { quote } from './reader/wording';
import { canonicalEntity } from './entityHex';

export function resolveEngineEntity(text: string, report: Report): string | undefined {
  const entity = canonicalEntity(text);
  if (entity !== undefined) return entity;
  report.fail(
    `engineEntity ${quote(text)} is not a 64-bit value in hex. Give up to 16 hex digits, such as 0x1F.`,
  );
  return undefined;
}

/** An entity is one lift in each bucket. This is also the id that adoption gives that lift. */
export const entityKey = (engineEntity: string, bucket: number): string =>
  `${engineEntity.replace(/^0x0{0,15}/, '').toLowerCase()}@${bucket}`;
