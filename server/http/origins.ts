import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { refuse, type Refusal } from '../../machines/protocol/result';

export interface OriginRules {
  readonly allowedHosts: readonly string[];
  readonly allowedOrigins: readonly string[];
}

const urlOf = (text: string): URL | null => (URL.canParse(text) ? new URL(text) : null);

export const isLoopback = (address: string): boolean => address === '::1' || /^(::ffff:)?127\./.test(address);

/** An address cannot be rebound to us through DNS, and neither can `localhost`. Any other name can. */
const isOwnName = (name: string): boolean => isIP(name.replace(/^\[|\]$/g, '')) !== 0 || name === 'localhost';

/** `URL` gives "null" for an app's own scheme, such as `capacitor:`, and that is the origin of any sandboxed frame. */
function originOf(text: string): string {
  const url = urlOf(text);
  return url?.host ? `${url.protocol}//${url.host}` : text;
}

export const isAllowedOrigin = (rules: OriginRules, origin: string): boolean =>
  rules.allowedOrigins.some((allowed) => allowed === '*' || originOf(allowed) === origin);

/** Keeps other sites' pages from using a visitor's browser to reach this server. */
export function checkOrigin(rules: OriginRules, { host = '', origin }: IncomingHttpHeaders): Refusal | null {
  const target = urlOf(`http://${host}`);
  const name = target?.hostname ?? '';
  if (!isOwnName(name) && !rules.allowedHosts.some((allowed) => allowed.toLowerCase() === name)) {
    return refuse(
      'forbidden',
      `The host name "${name}" is not allowed. Add it with --allow-host or allowedHosts.`,
    );
  }
  if (origin !== undefined && urlOf(origin)?.host !== target?.host && !isAllowedOrigin(rules, origin)) {
    return refuse(
      'forbidden',
      `The origin "${origin}" is not allowed. Add it with --allow-origin or allowedOrigins.`,
    );
  }
  return null;
}
