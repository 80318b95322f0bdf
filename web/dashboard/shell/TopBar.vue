<script setup lang="ts">
import type { Client } from '../../client/api';
import type { LinkState } from '../../vue/useClient';
import SoundControl from '../sound/SoundControl.vue';
import type { Subject } from '../subject';
import { formatHash } from './address';
import { VIEWS, type View } from './views';

defineProps<{
  client: Client | undefined;
  state: LinkState;
  view: View;
  subject: Subject | undefined;
  hasToken: boolean;
  latencyMs: number;
}>();
defineEmits<{ signIn: []; signOut: []; navigate: [] }>();

const LINK_WORDS: Record<LinkState, string> = {
  connecting: 'Connecting',
  connected: 'Live',
  reconnecting: 'Reconnecting',
  unreachable: 'Offline',
  unauthorized: 'Signed out',
};
</script>

<template>
  <header>
    <img src="./mark.svg" alt="" width="26" height="26" />
    <span v-if="client" class="brand">Hoistway</span>
    <h1 class="truncate">{{ client?.buildingName ?? 'Hoistway' }}</h1>
    <nav v-if="client && VIEWS.length > 1" aria-label="Views">
      <a
        v-for="{ id, title } in VIEWS"
        :key="id"
        :href="formatHash({ view: id, subject })"
        :aria-current="id === view.id ? 'page' : undefined"
        @click="$emit('navigate')"
        >{{ title }}</a
      >
    </nav>
    <p class="link" :class="state" role="status" aria-label="Connection">
      {{ LINK_WORDS[state]
      }}<span v-if="latencyMs && state === 'connected'" class="slowed">+{{ latencyMs }} ms</span>
    </p>
    <slot name="settings" />
    <template v-if="client">
      <SoundControl />
      <span class="role">{{ client.identity.role }}</span>
      <button v-if="hasToken" class="button quiet" @click="$emit('signOut')">Sign out</button>
      <button v-else class="button" @click="$emit('signIn')">Sign in</button>
    </template>
  </header>
</template>

<style scoped>
header {
  display: flex;
  align-items: center;
  gap: 0 12px;
  min-height: 52px;
  padding: 0 12px 0 20px;
  border-bottom: 1px solid var(--line);
  background: var(--surface-raised);
}

.brand {
  padding-right: 12px;
  border-right: 1px solid var(--line);
  font-size: 15px;
  font-weight: 650;
  letter-spacing: -0.01em;
}

h1 {
  font-size: 15px;
  font-weight: 450;
}

nav {
  display: flex;
  flex: none;
  gap: 2px;
}

a {
  flex: none;
  padding: 5px 12px;
  outline-offset: -2px;
  border-radius: 8px;
  color: var(--text-muted);
  text-decoration: none;
}

a[aria-current] {
  background: var(--accent-soft);
  color: var(--text);
}

.link {
  display: flex;
  align-items: center;
  gap: 7px;
  margin-left: auto;
  color: var(--text-muted);
  font-size: 13px;
  font-weight: 500;
  white-space: nowrap;
}

.link::before {
  content: '';
  width: 7px;
  height: 7px;
  border-radius: 50%;
  background: currentColor;
}

.connected {
  color: var(--ok);
}

.slowed {
  color: var(--warn);
}

.reconnecting,
.unreachable {
  color: var(--danger);
}

.role {
  padding: 2px 10px;
  border: 1px solid var(--line);
  border-radius: 999px;
  color: var(--text-muted);
  font-size: 12px;
  text-transform: capitalize;
}

@media (max-width: 1400px) {
  .brand {
    display: none;
  }

  a {
    padding-inline: 9px;
  }
}

@media (max-width: 1100px) {
  header {
    flex-wrap: wrap;
    padding: 0 6px 0 14px;
  }

  h1 {
    flex: 1 1 0;
    align-content: center;
    min-height: 48px;
  }

  /* The tabs get a row of their own. */
  nav {
    flex: 1 0 100%;
    order: 1;
    padding-bottom: 6px;
  }
}

@media (max-width: 600px) {
  header {
    column-gap: 6px;
  }

  nav {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 0;
    margin-left: -8px;
  }

  a {
    padding: 7px 3px;
    font-size: 13px;
    text-align: center;
  }

  header > .button {
    padding-inline: 8px;
  }

  h1.truncate {
    font-size: 14px;
    line-height: 1.15;
    white-space: normal;
  }

  .role {
    display: none;
  }
}
</style>
