import { inject, provide, shallowReactive, watch, type InjectionKey, type Ref } from 'vue';
import { monotonicClock as clock, randomPrefix } from '../../../client/connect';
import { LinkedClient } from '../../../client/linkedClient';
import { socketLink } from '../../../client/socketLink';
import { useConnection, type Link } from '../../../vue/useClient';
import { impairedLink, type Impairment } from './impairedLink';
import { watchedLink } from './watchedLink';

export interface DashboardLink extends Link {
  readonly impairment: Impairment;
  /** How long ago the server was last heard. */
  readonly silenceMs: () => number;
}

const SILENCE: InjectionKey<DashboardLink['silenceMs']> = Symbol('silence');

export const useSilence = (): DashboardLink['silenceMs'] => inject(SILENCE, () => 0);

/** The client's own link, watched more closely than a game needs, and open to being slowed or dropped. */
export function useDashboardLink(url: string, token: Readonly<Ref<string | undefined>>): DashboardLink {
  const impairment = shallowReactive<Impairment>({ latencyMs: 0, dropped: false });
  // The wall clock, since the monotonic one may stand still while a laptop sleeps.
  let heardAt = Date.now();

  const link = useConnection(token, async (current) => {
    const watched = watchedLink(socketLink(url, current, clock), clock, () => (heardAt = Date.now()));
    const openLink = impairedLink(watched, clock, impairment);
    const client = new LinkedClient({ openLink, clock, requestPrefix: randomPrefix() });
    await client.ready;
    return client;
  });
  watch(token, () => (impairment.dropped = false));

  const silenceMs = (): number => Date.now() - heardAt;
  provide(SILENCE, silenceMs);
  return { ...link, impairment, silenceMs };
}
