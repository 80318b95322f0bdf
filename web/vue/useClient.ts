import { shallowRef, toValue, watch, type MaybeRefOrGetter, type Ref } from 'vue';
import { connect, type ConnectOptions } from '../client';
import type { Client, ConnectionState } from '../client/api';

const RETRY_MS = 2000;

/** `unauthorized` waits for another token; `unreachable` keeps trying. */
export type LinkState = Exclude<ConnectionState, 'closed'> | 'connecting' | 'unauthorized' | 'unreachable';

export interface Link {
  readonly client: Readonly<Ref<Client | undefined>>;
  readonly state: Readonly<Ref<LinkState>>;
  /** Connects afresh with the same token. */
  readonly retry: () => void;
}

const isUnauthorized = (error: unknown): boolean =>
  error instanceof Object && 'reason' in error && error.reason === 'unauthorized';

/** Keeps one client connected, replaces it when the token changes, and closes it with the scope. */
export function useClient(
  url: string,
  token?: MaybeRefOrGetter<string | undefined>,
  options: Omit<ConnectOptions, 'token'> = {},
): Link {
  return useConnection(token, (current) => connect(url, { ...options, token: current }));
}

/** `useClient`, with the way to connect left open. */
export function useConnection(
  token: MaybeRefOrGetter<string | undefined>,
  open: (token: string | undefined) => Promise<Client>,
): Link {
  const client = shallowRef<Client>();
  const state = shallowRef<LinkState>('connecting');
  const attempt = shallowRef(0);
  const retry = (): void => {
    attempt.value++;
  };

  watch(
    [() => toValue(token), attempt],
    ([current], _previous, onCleanup) => {
      let superseded = false;
      let timer: ReturnType<typeof setTimeout> | undefined;
      const retryLater = (): void => {
        state.value = 'unreachable';
        timer = setTimeout(retry, RETRY_MS);
      };
      onCleanup(() => {
        superseded = true;
        clearTimeout(timer);
        client.value?.close();
        client.value = undefined;
      });

      if (state.value !== 'unreachable') state.value = 'connecting';
      open(current).then(
        (opened) => {
          if (superseded) {
            opened.close();
            return;
          }
          client.value = opened;
          state.value = 'connected';
          opened.on('connection', (next) => {
            if (superseded) return;
            // Only a new attempt tells why the client gave up: a restarted server may want another token.
            if (next === 'closed') retryLater();
            else state.value = next;
          });
        },
        (error: unknown) => {
          if (superseded) return;
          if (isUnauthorized(error)) state.value = 'unauthorized';
          else retryLater();
        },
      );
    },
    { immediate: true },
  );

  return { client, state, retry };
}
