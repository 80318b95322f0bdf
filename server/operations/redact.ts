import { inspect } from 'node:util';

/** The value itself, unless the token is somewhere in it. */
export function withoutToken(value: unknown, token: string | null | undefined): unknown {
  if (!token) return value;
  if (typeof value === 'string') return redact(value, token);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Error) {
    // An HTTP client's error often holds the headers that it sent, so only message and stack are kept.
    if (!inspect(value, { depth: 10, maxStringLength: null }).includes(token)) return value;
    return Object.assign(new Error(redact(value.message, token)), {
      stack: redact(value.stack ?? '', token),
    });
  }
  const text = inspect(value, { depth: 10, maxStringLength: null, breakLength: Infinity });
  return text.includes(token) ? redact(text, token) : value;
}

export const redact = (text: string, token: string | null | undefined): string =>
  token ? text.replaceAll(token, '[token]') : text;
