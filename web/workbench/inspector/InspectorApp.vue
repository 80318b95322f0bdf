<script setup lang="ts">
import { History } from '../../../machines/workbench/inspection/history';
import { RELAY_PORT } from '../../../machines/workbench/inspection/relay';
import { relayFeed } from './feed';
import InspectorWorkbench from './InspectorWorkbench.vue';

const feed = relayFeed(location.origin);
const history = new History();

const options = location.port === String(RELAY_PORT) ? '' : `{ url: '${location.origin}' }`;
const AT_START = `import { inspect } from 'hoistway/inspect';
createActor(machine, { inspect: inspect(${options}) }).start();`;
</script>

<template>
  <div class="app">
    <header>
      <img src="../../dashboard/shell/mark.svg" alt="" width="22" height="22" />
      <h1><b>Hoistway</b> Inspector</h1>
    </header>
    <InspectorWorkbench role="main" :feed :history>
      <div class="welcome">
        <h2>Waiting for a program</h2>
        <p class="muted">Add two lines to any XState 5 program. Its actors appear here, children included.</p>
        <pre tabindex="0">{{ AT_START }}</pre>
        <p class="muted">
          For an actor that is already running, call
          <code>inspect(actor{{ options && `, ${options}` }})</code>.
        </p>
        <p class="muted">To look at a saved recording, choose Open above.</p>
      </div>
    </InspectorWorkbench>
  </div>
</template>

<style scoped>
.app {
  display: grid;
  grid-template: 44px minmax(0, 1fr) / minmax(0, 1fr);
  height: 100dvh;
}

header {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 0 14px;
  border-bottom: 1px solid var(--line);
  background: var(--surface-raised);
}

h1 {
  font-size: 15px;
  font-weight: 400;
}

h2 {
  margin-bottom: 6px;
  font-size: 22px;
  font-weight: 600;
}

pre,
code {
  color: var(--text);
  font: 13px/1.7 var(--font-mono);
}

pre {
  margin: 18px 0;
  padding: 14px 18px;
  overflow-x: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface-raised);
}
</style>
