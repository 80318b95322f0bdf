import { InvalidArgumentError, Option } from 'commander';
import type { Limits } from '../engine/world/limits';

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) {
    throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
  }
  return Number(text);
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export interface LimitFlag {
  readonly limit?: Record<string, number>;
}

function collectLimit(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Give a name and a number, such as maxLifts=4096.');
  return { ...earlier, [name.trim()]: Number(value) };
}

export const limitOption = (): Option =>
  new Option('--limit <name=value>', 'change a limit, such as maxLifts=4096 (repeatable)').argParser(
    collectLimit,
  );

export const scriptsOption = (more = ''): Option =>
  new Option('--scripts <file>', `a JavaScript or TypeScript module that exports scripts by name${more}`);

/** Checked as a server checks them, so the flags of `serve` suit every command that reads its building. */
export const limitsOf = async ({ limit }: LimitFlag): Promise<Limits> =>
  (await import('../engine/options')).resolveLimits(limit);

/** A check failed, or the server refused the command. */
export const EXIT_FAILED = 1;
export const EXIT_BAD_INPUT = 2;
