<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import type { Report } from '../../../machines/protocol/reports';
import type { Client } from '../../client/api';
import { usePolling } from '../shell/usePolling';
import { auditWords } from './auditWords';

const PAGE_ENTRIES = 50;
const POLL_MS = 1000;
const WHEN = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
});

const { client } = defineProps<{ client: Client }>();
const mayRead = may(client.identity, MAY_OPERATE);
const page = shallowRef<Report<'audit'>>();
const fault = shallowRef<string>();
/** The `before` of each page turned. With none, the newest page shows, and follows. */
const turned = shallowRef<readonly number[]>([]);
const rows = computed(() =>
  page.value?.entries.map((entry) => ({ ...entry, words: auditWords(entry.what) })),
);

async function load(): Promise<void> {
  const asked = turned.value;
  const result = await client.audit({ count: PAGE_ENTRIES, before: asked.at(-1) });
  if (asked !== turned.value) return;
  fault.value = result.ok ? undefined : result.message;
  if (result.ok) page.value = result;
}

function older(): void {
  const next = page.value?.next ?? undefined;
  if (next !== undefined && next !== turned.value.at(-1)) turned.value = [...turned.value, next];
}

if (mayRead) usePolling(POLL_MS, () => (turned.value.length && !fault.value ? undefined : load()));
watch(turned, load);
</script>

<template>
  <section aria-labelledby="audit-title">
    <div class="pane-head">
      <h2 id="audit-title" class="caption">Audit log</h2>
      <template v-if="mayRead">
        <p class="muted">{{ fault ?? (turned.length ? `Page ${turned.length + 1}` : 'Newest first') }}</p>
        <button class="button small" :aria-disabled="!turned.length" @click="turned = turned.slice(0, -1)">
          Newer
        </button>
        <button class="button small" :aria-disabled="(page?.next ?? null) === null" @click="older">
          Older
        </button>
      </template>
    </div>
    <p v-if="!mayRead" class="empty muted">
      The audit log names who did what, so only an operator may read it. You are a {{ client.identity.role }}:
      sign in with an operator’s token.
    </p>
    <p v-else-if="rows?.length === 0" class="empty muted">Nobody has given a command yet.</p>
    <div v-else-if="rows" :key="turned.length" class="rows" role="group" aria-label="Entries" tabindex="0">
      <table class="table">
        <thead>
          <tr>
            <th v-for="title in ['When', 'Who', 'What', 'Result']" :key="title" scope="col">{{ title }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ number, at, who, words, result } in rows" :key="number">
            <td class="when muted">{{ WHEN.format(at) }}</td>
            <td class="who">{{ who }}</td>
            <td class="what">{{ words }}</td>
            <td :class="result === 'ok' ? 'ok' : 'refused'">{{ result.replaceAll('_', ' ') }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </section>
</template>

<style scoped>
section {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  background: var(--surface-raised);
}

.rows {
  padding: 0 10px;
  overflow: auto;
  outline-offset: -2px;
}

th {
  position: sticky;
  top: 0;
  background: var(--surface-raised);
}

td {
  vertical-align: top;
}

.who {
  max-width: 16ch;
  overflow-wrap: break-word;
}

.what {
  width: 100%;
  overflow-wrap: anywhere;
}

.ok {
  color: var(--ok);
}

.refused {
  color: var(--danger);
}

.empty {
  place-self: center;
  max-width: 44ch;
  padding: 20px;
  text-align: center;
}

@media (min-width: 600px) {
  .when,
  .refused {
    white-space: nowrap;
  }
}
</style>
