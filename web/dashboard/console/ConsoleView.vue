<script setup lang="ts">
import type { Client } from '../../client/api';
import type { Subject } from '../subject';
import AuditLog from './AuditLog.vue';
import CommandConsole from './CommandConsole.vue';

defineProps<{ client: Client }>();
defineModel<Subject>('subject');
</script>

<template>
  <div class="console-view">
    <CommandConsole :client />
    <AuditLog :client class="audit" />
  </div>
</template>

<style scoped>
.console-view {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(440px, 42%, 900px);
}

.audit {
  border-left: 1px solid var(--line);
}

@media (max-width: 960px) {
  .console-view {
    grid-template: max(360px, 62dvh) max(360px, 70dvh) / minmax(0, 1fr);
  }

  .audit {
    border-top: 1px solid var(--line);
    border-left: 0;
  }
}
</style>
