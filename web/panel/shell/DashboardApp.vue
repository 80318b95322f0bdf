<script setup lang="ts">
import { computed, shallowRef, watch, watchEffect } from 'vue';
import { useClient } from '../../vue/useClient';
import { provideSound } from '../sound/useSound';
import type { Subject } from '../subject';
import { provideCommands } from './commands';
import RefusalNotice from './RefusalNotice.vue';
import SignInForm from './SignInForm.vue';
import TopBar from './TopBar.vue';
import { useAddress } from './useAddress';
import { VIEWS } from './views';

const { route, token, replace, setToken } = useAddress();
const { client, state, retry } = useClient(location.origin, token);
const notice = provideCommands(client);
const sound = provideSound(client, () => route.value.subject);
watch(notice, (refused) => refused && sound.refusal());
const view = computed(() => VIEWS.find(({ id }) => id === route.value.view) ?? VIEWS[0]);
const signingIn = shallowRef(false);

function useToken(next: string | undefined): void {
  signingIn.value = false;
  if (next !== token.value) setToken(next);
  else if (!client.value) retry();
}

function askForToken(): void {
  notice.value = undefined;
  signingIn.value = true;
}

const select = (subject: Subject): void => replace({ view: view.value.id, subject });

watchEffect(() => {
  document.title = client.value ? `${client.value.buildingName} · Hoistway` : 'Hoistway';
  if (token.value) signingIn.value = false;
});
</script>

<template>
  <div class="shell">
    <TopBar
      :client
      :state
      :view
      :subject="route.subject"
      :has-token="token !== undefined"
      @sign-in="askForToken"
      @sign-out="useToken(undefined)"
    />
    <main :class="{ stale: client && state !== 'connected' }">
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
    <RefusalNotice
      :notice
      :offer-sign-in="token === undefined"
      @sign-in="askForToken"
      @dismiss="notice = undefined"
    />
  </div>
</template>

<style scoped>
.shell {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  height: 100dvh;
}

main {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  overflow: auto;
}

.stale {
  filter: grayscale(1);
  opacity: 0.7;
}

.waiting {
  place-self: center;
  color: var(--text-muted);
}
</style>
