import type { Subject } from '../subject';

/** What follows the `#`: `/VIEW?lift=ID` or `/VIEW?compartment=ID`, with every part optional. */
export interface Route {
  readonly view?: string;
  readonly subject?: Subject;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A stray % in a token that was pasted unescaped stands for itself.
    return text;
  }
}

export function parseHash(hash: string): { route: Route; token?: string } {
  const [, view, query = ''] = /^#?(?:\/([^?&]*))?[?&]?(.*)$/s.exec(hash) ?? [];
  // URLSearchParams would turn the + of a base64 token into a space.
  const value = (key: string): string | undefined => {
    const pair = query.split('&').find((entry) => entry.startsWith(`${key}=`));
    return pair === undefined ? undefined : decode(pair.slice(key.length + 1));
  };
  const [subject] = (['lift', 'compartment'] as const).flatMap((kind) => {
    const id = value(kind);
    return id ? [{ kind, id }] : [];
  });
  return { route: { view: view || undefined, subject }, token: value('token') };
}

export function formatHash({ view = '', subject }: Route): string {
  if (subject) return `#/${view}?${subject.kind}=${encodeURIComponent(subject.id)}`;
  return view && `#/${view}`;
}
