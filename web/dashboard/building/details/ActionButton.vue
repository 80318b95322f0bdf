<script setup lang="ts">
import { useId } from 'vue';

/**
 * With `barred`, the button keeps its place in the tab order and gives that reason instead of acting.
 * A double click is one press, or it would pause and resume.
 */
defineProps<{ barred: string | undefined }>();
defineEmits<{ press: [] }>();
const reasonId = useId();
</script>

<template>
  <button
    type="button"
    class="button action"
    :title="barred"
    :aria-disabled="barred ? true : undefined"
    :aria-describedby="barred && reasonId"
    @click="barred || $event.detail > 1 || $emit('press')"
  >
    <slot />
    <span v-if="barred" :id="reasonId" hidden>{{ barred }}</span>
  </button>
</template>

<style scoped>
.action {
  height: 32px;
  padding: 0 10px;
  font-size: 13px;
}

.danger {
  color: var(--danger);
}

[role='switch']::before {
  display: inline-block;
  width: 9px;
  height: 9px;
  margin-right: 6px;
  border: 1px solid var(--line-strong);
  border-radius: 50%;
  content: '';
}

[aria-checked='true']::before {
  border-color: var(--accent);
  background: var(--lamp);
  box-shadow: 0 0 6px 1px var(--lamp-glow);
  forced-color-adjust: none;
}

.action[aria-disabled] {
  border: 1px dashed var(--line-strong);
  background: none;
  color: var(--text-muted);
  cursor: not-allowed;
}
</style>
