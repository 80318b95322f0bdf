import { InvalidArgumentError, Option } from 'commander';
import { printable } from '../../machines/building/reader/wording';
import type { Refusal } from '../../machines/protocol/result';
import type { Remote } from './askServer';
import { EXIT_BAD_INPUT, EXIT_FAILED } from './flags';

const DEFAULT_URL = 'http://127.0.0.1:4600';

function parseUrl(text: string): string {
  const url = text.includes('://') ? text : `http://${text}`;
  // A bare port would pass for an IPv4 address.
  if (/^\d+$/.test(text) || !URL.canParse(url) || !/^(?:http|ws)s?:/i.test(url))
    throw new InvalidArgumentError(`Give an address such as ${DEFAULT_URL}.`);
  return url;
}

export const urlOption = (): Option =>
  new Option('--url <address>', "the server's address, or the link that it printed")
    .argParser(parseUrl)
    .default(DEFAULT_URL);

/** Shown after a flag such as --port or --token, which newcomers expect. */
export const REMOTE_USAGE =
  'Name the server with --url, and give the token in HOISTWAY_TOKEN. Add --help to see the usage.';

/** The link that `serve` prints works as it is. */
export function remoteAt(address: string): Remote {
  const url = new URL(address);
  const token = new URLSearchParams(url.hash.slice(1)).get('token') ?? process.env.HOISTWAY_TOKEN?.trim();
  return {
    url: url.origin + url.pathname.replace(/\/$/, '') + url.search,
    token: token === '' ? undefined : token,
  };
}

export function reportRefusal({ reason, message }: Refusal): void {
  console.error(printable(`${reason}: ${message}`));
  if (reason === 'unauthorized' || reason === 'forbidden')
    console.error(
      'Set HOISTWAY_TOKEN to the operator token. It ends the link that `hoistway serve` prints, and a generated one is kept as operator-token in its data folder.',
    );
  process.exitCode = reason === 'invalid' ? EXIT_BAD_INPUT : EXIT_FAILED;
}
