<script setup lang="ts">
import { onMounted, shallowRef, useTemplateRef } from 'vue';
import { pastedToken } from './address';

defineProps<{ rejected: boolean; mayWatch: boolean }>();
defineEmits<{ submit: [token: string | undefined] }>();

const token = shallowRef('');
const field = useTemplateRef('field');
onMounted(() => field.value?.focus());
</script>

<template>
  <form aria-labelledby="sign-in-title" @submit.prevent="$emit('submit', pastedToken(token))">
    <h2 id="sign-in-title">Sign in</h2>
    <p>
      Paste the link that <code>hoistway serve</code> printed, or the token after its <code>#token=</code>.
      This tab keeps it until you close it.
    </p>
    <label class="caption" for="token">Token</label>
    <input
      id="token"
      ref="field"
      v-model="token"
      type="password"
      autocomplete="off"
      required
      :aria-invalid="rejected"
    />
    <p v-if="rejected" class="rejected" role="alert">
      The server did not accept that token. It may have a new one since it restarted.
    </p>
    <button class="button primary">Sign in</button>
    <button v-if="mayWatch" type="button" class="button quiet" @click="$emit('submit', undefined)">
      Watch without signing in
    </button>
  </form>
</template>

<style scoped>
form {
  display: grid;
  gap: 10px;
  place-self: center;
  width: min(380px, 100% - 32px);
  padding: 28px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface-raised);
}

h2 {
  font-size: 20px;
  font-weight: 600;
}

p {
  margin-bottom: 6px;
  color: var(--text-muted);
}

code {
  font: 12.5px var(--font-mono);
}

input {
  min-width: 0;
  padding: 8px 10px;
  border: 1px solid var(--line-strong);
  border-radius: 8px;
  background: var(--surface);
  font-size: 16px;
}

.rejected {
  color: var(--danger);
}

.primary {
  padding-block: 9px;
}
</style>
