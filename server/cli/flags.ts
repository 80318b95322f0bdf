import { InvalidArgumentError } from 'commander';

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) {
    throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
  }
  return Number(text);
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The server checks the name and the range. */
export function collectLimit(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Give a name and a number, such as maxLifts=4096.');
  return { ...earlier, [name.trim()]: Number(value) };
}
