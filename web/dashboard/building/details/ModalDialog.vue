<script setup lang="ts">
import { onMounted, useId, useTemplateRef } from 'vue';

/** Opens when mounted. A button of a `<form method="dialog">` closes it, and the browser returns the focus. */
defineProps<{ heading: string }>();
defineEmits<{ close: [answer: string] }>();

const dialog = useTemplateRef<HTMLDialogElement>('dialog');
const headingId = useId();
onMounted(() => dialog.value?.showModal());
</script>

<template>
  <dialog ref="dialog" :aria-labelledby="headingId" @close="$emit('close', dialog?.returnValue ?? '')">
    <h2 :id="headingId">{{ heading }}</h2>
    <slot :close="() => dialog?.close()" />
  </dialog>
</template>

<style scoped>
dialog {
  width: min(440px, 100vw - 24px);
  max-width: none;
  padding: 22px 24px;
  border: 1px solid var(--line);
  border-radius: 14px;
  background: var(--surface-raised);
  box-shadow: var(--shadow);
  color: var(--text);
}

dialog::backdrop {
  background: #0008;
}

h2 {
  margin-bottom: 10px;
  font-size: 18px;
  font-weight: 650;
  letter-spacing: -0.015em;
  overflow-wrap: anywhere;
}

:slotted(footer) {
  display: flex;
  justify-content: end;
  gap: 8px;
  margin-top: 18px;
}
</style>
