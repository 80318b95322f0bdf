import { onScopeDispose, shallowRef, type Ref } from 'vue';
import type { Subject } from '../subject';
import { withStorage } from './storage';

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

/** The token in what someone pasted: a whole link, its end, or the token alone. */
export function pastedToken(text: string): string {
  const hash = /(?:^|[#?&])(token=\S*)/.exec(text.trim())?.[1];
  return (hash && parseHash(hash).token) ?? text.trim();
}

export function formatHash({ view = '', subject }: Route): string {
  if (subject) return `#/${view}?${subject.kind}=${encodeURIComponent(subject.id)}`;
  return view && `#/${view}`;
}

const TOKEN_KEY = 'hoistway.token';

export interface Address {
  readonly route: Readonly<Ref<Route>>;
  readonly token: Readonly<Ref<string | undefined>>;
  /** Changes the address without adding to the history. */
  readonly replace: (route: Route) => void;
  readonly setToken: (token: string | undefined) => void;
}

/** Follows the address bar. A token found there is moved into this tab's storage, out of sight. */
export function useAddress(): Address {
  const route = shallowRef<Route>({});
  const token = shallowRef(
    withStorage('sessionStorage', (storage) => storage.getItem(TOKEN_KEY)) ?? undefined,
  );

  function setToken(next: string | undefined): void {
    token.value = next || undefined;
    withStorage('sessionStorage', (storage) =>
      next ? storage.setItem(TOKEN_KEY, next) : storage.removeItem(TOKEN_KEY),
    );
  }

  function replace(next: Route): void {
    route.value = next;
    history.replaceState(null, '', location.pathname + location.search + formatHash(next));
  }

  function follow(): void {
    const found = parseHash(location.hash);
    if (found.token !== undefined) setToken(found.token);
    replace(found.route);
  }

  follow();
  addEventListener('hashchange', follow);
  onScopeDispose(() => removeEventListener('hashchange', follow));
  return { route, token, replace, setToken };
}
