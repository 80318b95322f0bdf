<script setup lang="ts">
import type { Notice } from './commands';

defineProps<{ notice: Notice | undefined; offerSignIn: boolean }>();
defineEmits<{ signIn: []; dismiss: [] }>();
</script>

<template>
  <div v-if="notice" class="notice">
    <p role="alert">
      <strong>Could not {{ notice.attempt }}.</strong> {{ notice.message }}
    </p>
    <button
      v-if="offerSignIn && notice.reason === 'forbidden'"
      class="button primary"
      @click="$emit('signIn')"
    >
      Sign in
    </button>
    <button class="button quiet" @click="$emit('dismiss')">Dismiss</button>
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
  border: 1px solid var(--warn);
  border-radius: var(--radius);
  background: var(--surface-raised);
  box-shadow: var(--shadow);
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
