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

const ADDED_BY_PROXIES = /^(forwarded|via|x-real-ip|x-forwarded-.+)$/;

/** Whether a request to `ownHost` on loopback began on this machine. A proxy there connects from loopback too. */
export function isLocalVisitor(headers: IncomingHttpHeaders, ownHost: string): boolean {
  const name = urlOf(`http://${headers.host ?? ''}`)?.hostname.replace(/^\[|\]$/g, '') ?? '';
  const isLocalName =
    isIP(name) === 0 ? name === ownHost.toLowerCase() || /(^|\.)localhost$/.test(name) : isLoopback(name);
  return isLocalName && !Object.keys(headers).some((header) => ADDED_BY_PROXIES.test(header));
}

/** `URL` gives "null" for an app's own scheme, such as `capacitor:`, and that is the origin of any sandboxed frame. */
function originOf(text: string): string {
  const url = urlOf(text);
  return url?.host ? `${url.protocol}//${url.host}` : text;
}

export const isAllowedOrigin = (rules: OriginRules, origin: string): boolean =>
  rules.allowedOrigins.some((allowed) => allowed === '*' || originOf(allowed) === origin);

/** Keeps other sites' pages from using a visitor's browser to reach this server. */
export function checkOrigin(rules: OriginRules, { host = '', origin }: IncomingHttpHeaders): Refusal | null {
  // A browser always names the host. A load balancer's health check may not.
  if (host === '' && origin === undefined) return null;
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
