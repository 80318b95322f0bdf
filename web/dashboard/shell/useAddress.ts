import { onScopeDispose, shallowRef, type Ref } from 'vue';
import { formatHash, parseHash, type Route } from './address';
import { withStorage } from './storage';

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
