<script setup lang="ts">
import { nextTick, shallowReactive, shallowRef, useTemplateRef } from 'vue';
import type { Known } from '../../../machines/protocol/console/complete';
import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import type { Client } from '../../client/api';
import { usePolling } from '../shell/usePolling';
import CommandLine from './CommandLine.vue';
import ConsoleAnswer from './ConsoleAnswer.vue';
import { transcriptOf, type Exchange } from './history';

const KEPT_EXCHANGES = 100;
const PLAYERS_POLL_MS = 5000;
const STARTERS = ['help', 'elevator.list'];

const { client } = defineProps<{ client: Client }>();
const output = useTemplateRef('output');
const exchanges = transcriptOf(client);
const players = shallowRef<Known['players']>([]);

usePolling(PLAYERS_POLL_MS, async () => {
  const report = may(client.identity, MAY_OPERATE) ? await client.players() : undefined;
  if (report?.ok) players.value = report.players;
});

const known = (): Known => ({
  identity: client.identity,
  lifts: client.lifts.all(),
  compartments: client.compartments.all(),
  players: players.value ?? [],
});

/** To the start of the last exchange, from which a long table is read. */
function showLatest(): void {
  const last = output.value?.lastElementChild;
  if (last instanceof HTMLElement) output.value?.scrollTo({ top: last.offsetTop - 8 });
}

async function run(line: string): Promise<void> {
  const exchange = shallowReactive<Exchange>({ number: (exchanges.at(-1)?.number ?? 0) + 1, line });
  if (exchanges.push(exchange) > KEPT_EXCHANGES) exchanges.shift();
  void nextTick(showLatest);
  exchange.result = await client.exec(line);
  await nextTick(showLatest);
}

void nextTick(showLatest);
</script>

<template>
  <section class="console" aria-labelledby="console-title">
    <div class="pane-head">
      <h2 id="console-title" class="caption">Console</h2>
      <p v-if="may(client.identity, MAY_OPERATE)" class="muted">As in hoistway exec</p>
      <p v-else class="muted">A {{ client.identity.role }} can look. Changes need an operator’s token.</p>
      <button class="button quiet small" @click="exchanges.length = 0">Clear</button>
    </div>
    <div ref="output" class="output" role="log" aria-label="Console output" tabindex="0">
      <div v-if="exchanges.length === 0" class="starters muted">
        Try
        <button v-for="line in STARTERS" :key="line" class="button small" @click="run(line)">
          {{ line }}
        </button>
      </div>
      <div v-for="{ number, line, result } in exchanges" :key="number" class="exchange">
        <p class="line">{{ line }}</p>
        <ConsoleAnswer v-if="result" :result />
        <p v-else class="muted" aria-hidden="true">…</p>
      </div>
    </div>
    <CommandLine :known @run="run" />
  </section>
</template>

<style scoped>
.console {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
}

.output {
  position: relative;
  padding: 0 20px;
  overflow: auto;
  outline-offset: -2px;
  font: 13px/1.55 var(--font-mono);
}

.starters {
  display: flex;
  align-items: center;
  gap: 8px;
  padding-top: 4px;
}

.exchange {
  margin-bottom: 14px;
}

.line {
  font-weight: 600;
  overflow-wrap: anywhere;
}

.line::before {
  content: '› ' / '';
  color: var(--accent);
}
</style>
