<script setup lang="ts">
import type { Notice } from './commands';

defineProps<{ notice: Notice | undefined; offerSignIn: boolean }>();
defineEmits<{ signIn: []; dismiss: [] }>();
</script>

<template>
  <p class="spoken" aria-live="polite">{{ notice?.kind === 'done' ? notice.text : '' }}</p>
  <div v-if="notice" class="notice" :data-notice="notice.kind">
    <p v-if="notice.kind !== 'refused'">{{ notice.text }}</p>
    <p v-else role="alert">
      <strong>Could not {{ notice.attempt }}.</strong> {{ notice.message }}
    </p>
    <button
      v-if="offerSignIn && notice.kind === 'refused' && notice.reason === 'forbidden'"
      class="button primary"
      @click="$emit('signIn')"
    >
      Sign in
    </button>
    <button v-if="notice.kind !== 'pending'" class="button quiet" @click="$emit('dismiss')">Dismiss</button>
  </div>
</template>

<style scoped>
.notice {
  position: fixed;
  inset: auto 16px 16px auto;
  z-index: 10;
  display: flex;
  flex-wrap: wrap;
  justify-content: end;
  align-items: center;
  gap: 4px;
  max-width: min(560px, 100% - 32px);
  padding: 12px 8px 12px 16px;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
}

[data-notice='refused'] {
  border-color: var(--warn);
}

[data-notice='done'] {
  border-color: var(--ok);
}

/* It goes by itself, and must not be in the way of the next press. */
[data-notice='pending'] {
  pointer-events: none;
}

.spoken {
  position: absolute;
  clip-path: inset(50%);
}

p {
  flex: 1 1 280px;
  margin-right: 12px;
  overflow-wrap: anywhere;
}

strong {
  display: block;
  color: var(--warn);
  font-weight: 600;
}
</style>
