<script setup lang="ts">
import { computed, shallowRef, useTemplateRef, watch, watchEffect } from 'vue';
import { provideSound } from '../sound/useSound';
import type { Subject } from '../subject';
import ArrivalAnnouncer from './ArrivalAnnouncer.vue';
import CommandNotice from './CommandNotice.vue';
import { provideCommands } from './commands';
import StaleBanner from './link/StaleBanner.vue';
import { useDashboardLink } from './link/useDashboardLink';
import SettingsMenu from './SettingsMenu.vue';
import SignInForm from './SignInForm.vue';
import TopBar from './TopBar.vue';
import { useAddress } from './address';
import { VIEWS } from './views';

const { route, token, replace, setToken } = useAddress();
const { client, state, retry, impairment, silenceMs } = useDashboardLink(location.origin, token);
const notice = provideCommands(client, () => state.value === 'connected');
const sound = provideSound(client, () => route.value.subject);
watch(notice, (shown) => shown?.kind === 'refused' && sound.refusal());
const view = computed(() => VIEWS.find(({ id }) => id === route.value.view) ?? VIEWS[0]);
const signingIn = shallowRef(false);
watch(route, () => (signingIn.value = false));

function useToken(next: string | undefined): void {
  signingIn.value = false;
  if (next !== token.value) setToken(next);
  else if (!client.value) retry();
}

function askForToken(): void {
  notice.value = undefined;
  signingIn.value = true;
}

const select = (subject: Subject | undefined): void => replace({ view: view.value.id, subject });

const main = useTemplateRef('main');
const isStale = computed(() => client.value !== undefined && state.value !== 'connected');
const focusView = (): void => main.value?.focus();

function dismiss(): void {
  notice.value = undefined;
  focusView();
}

function restoreLink(): void {
  impairment.dropped = false;
  focusView();
}

// As after following a link to a new page: reading starts at the top, and the next Tab is inside the view.
watch(
  view,
  () => {
    notice.value = undefined;
    main.value?.scrollTo(0, 0);
    focusView();
  },
  { flush: 'post' },
);

watchEffect(() => {
  document.title = client.value ? `${client.value.buildingName} · Hoistway` : 'Hoistway';
  if (token.value) signingIn.value = false;
});
</script>

<template>
  <div class="shell">
    <a class="skip button primary" href="#view" @click.prevent="focusView">Skip to the view</a>
    <TopBar
      :latency-ms="impairment.latencyMs"
      :client
      :state
      :view
      :subject="route.subject"
      :has-token="token !== undefined"
      @sign-in="askForToken"
      @navigate="signingIn = false"
      @sign-out="useToken(undefined)"
    >
      <template #settings>
        <SettingsMenu v-model:latency-ms="impairment.latencyMs" v-model:dropped="impairment.dropped" />
      </template>
    </TopBar>
    <StaleBanner v-if="isStale" :silence-ms :dropped="impairment.dropped" @restore="restoreLink" />
    <main id="view" ref="main" tabindex="-1" :aria-label="view.title" :class="{ stale: isStale }">
      <SignInForm
        v-if="signingIn || state === 'unauthorized'"
        :rejected="state === 'unauthorized' && token !== undefined"
        :may-watch="signingIn || token !== undefined"
        @submit="useToken"
      />
      <component
        :is="view.component"
        v-else-if="client"
        :client
        :subject="route.subject"
        @update:subject="select"
      />
      <p v-else class="waiting">
        {{ state === 'unreachable' ? 'The server does not answer. Trying again…' : 'Connecting…' }}
      </p>
    </main>
    <ArrivalAnnouncer :client :subject="route.subject" />
    <CommandNotice :notice :offer-sign-in="token === undefined" @sign-in="askForToken" @dismiss="dismiss" />
  </div>
</template>

<style scoped>
.shell {
  display: grid;
  position: relative;
  overflow: clip;
  grid-template: auto auto minmax(0, 1fr) / minmax(0, 1fr);
  height: 100dvh;
}

.skip {
  position: absolute;
  inset: 8px auto auto 8px;
  z-index: 20;
  text-decoration: none;
}

.skip:not(:focus) {
  translate: 0 -60px;
}

main {
  position: relative;
  grid-row: 3;
  outline: none;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  overflow: auto;
}

.stale {
  filter: grayscale(1);
  opacity: 0.7;
}

main > :deep(.waiting) {
  place-self: center;
  color: var(--text-muted);
}
</style>
