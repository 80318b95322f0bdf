import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { durabilityWarnings } from '../store/redis/connection';
import { KEYS } from '../store/redis/keys';

const LOST =
  'Redis has lost the state: it was flushed, or restarted without its data. The service starts again from the building file.';

/** Returns the check to run at each joining, since Redis may come back with other settings, or empty. */
export function watchRedis(warn: (message: string) => void): (redis: Redis) => Promise<void> {
  let knownMark: string | null = null;
  let warned: string[] = [];
  return async (redis) => {
    // The first node to meet an empty Redis marks it, so every node can tell that it is not the data it knew.
    await redis.hsetnx(KEYS.meta, 'mark', randomUUID());
    const [mark, warnings] = await Promise.all([redis.hget(KEYS.meta, 'mark'), durabilityWarnings(redis)]);
    if (knownMark !== null && mark !== knownMark) warn(LOST);
    for (const warning of warnings) if (!warned.includes(warning)) warn(warning);
    [knownMark, warned] = [mark ?? knownMark, warnings];
  };
}
