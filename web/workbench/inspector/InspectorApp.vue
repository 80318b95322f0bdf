<script setup lang="ts">
import { onUnmounted, shallowRef } from 'vue';
import { RELAY_PORT, type OpenFile } from '../../../machines/workbench/inspection/relay';
import { followFile, relayFeed } from './feed';
import FileSandbox from './FileSandbox.vue';
import InspectorWorkbench from './InspectorWorkbench.vue';
import { useRecorder } from './time/useRecorder';

const feed = relayFeed(location.origin);
const recorder = useRecorder(() => feed);

const file = shallowRef<OpenFile>();
const isConnected = shallowRef(false);
const showsPrograms = shallowRef(false);
onUnmounted(
  followFile(
    location.origin,
    (latest) => (file.value = latest),
    (connected) => (isConnected.value = connected),
  ),
);

const options = location.port === String(RELAY_PORT) ? '' : `{ url: '${location.origin}' }`;
const AT_START = `import { inspect } from 'hoistway/inspect';
createActor(machine, { inspect: inspect(${options}) }).start();`;
</script>

<template>
  <div class="app">
    <header>
      <img src="../../dashboard/shell/mark.svg" alt="" width="22" height="22" />
      <h1><b>Hoistway</b> Inspector</h1>
      <button v-if="file" type="button" @click="showsPrograms = !showsPrograms">
        {{ showsPrograms ? 'Show the file' : 'Show running programs' }}
      </button>
    </header>
    <FileSandbox v-if="file" v-show="!showsPrograms" :file :is-connected />
    <InspectorWorkbench v-if="!file || showsPrograms" role="main" :recorder>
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

button {
  min-height: 28px;
  margin-left: auto;
  padding: 0 10px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: none;
  color: inherit;
  font: inherit;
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
