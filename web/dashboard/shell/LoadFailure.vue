<script setup lang="ts">
defineOptions({ inheritAttrs: false });

// A browser remembers a module that failed, so only a new page can ask for it again.
const reload = (): void => location.reload();
</script>

<template>
  <div class="failure">
    <p role="alert">
      <strong>This view could not be loaded.</strong> The server may be away, or have been updated.
    </p>
    <button class="button primary" @click="reload">Reload the page</button>
  </div>
</template>

<style scoped>
.failure {
  display: grid;
  justify-items: center;
  gap: 14px;
  place-self: center;
  padding: 24px;
  text-align: center;
}

strong {
  display: block;
  font-size: 16px;
}
</style>
