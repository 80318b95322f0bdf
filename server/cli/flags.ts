import { InvalidArgumentError } from 'commander';

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) {
    throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
  }
  return Number(text);
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
