<script setup lang="ts">
defineProps<{
  kind: string;
  name: string;
  state: string;
  busy: boolean;
  warnings: readonly string[];
  script?: string | undefined;
  readings: readonly { label: string; value: string; unit?: string }[];
}>();
</script>

<template>
  <section :aria-label="`${kind} ${name}`">
    <div class="heading">
      <h2 class="truncate">
        <span v-if="!name.toLowerCase().startsWith(kind.toLowerCase())">{{ kind }}</span> {{ name }}
      </h2>
      <p class="state truncate" :class="{ busy }" role="status" aria-label="State">{{ state }}</p>
      <p v-for="warning in warnings" :key="warning" class="warning">{{ warning }}</p>
      <p v-if="script" class="state truncate" :title="script">
        Script <span data-reading="Script">{{ script }}</span>
      </p>
    </div>
    <dl>
      <div v-for="{ label, value, unit } in readings" :key="label">
        <dt class="caption">{{ label }}</dt>
        <dd class="truncate" :data-reading="label">
          {{ value }}<small v-if="unit">{{ ` ${unit}` }}</small>
        </dd>
      </div>
    </dl>
    <slot />
  </section>
</template>

<style scoped>
section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
  padding: 16px 24px;
  border-bottom: 1px solid var(--line);
}

.heading {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px 12px;
}

h2 {
  font-size: 19px;
  font-weight: 650;
  letter-spacing: -0.015em;
}

h2 span {
  color: var(--text-muted);
  font-weight: 400;
}

.state,
.warning {
  padding: 3px 11px;
  border-radius: 999px;
  background: var(--surface);
  color: var(--text-muted);
  font-size: 12.5px;
  font-weight: 550;
}

.busy {
  background: var(--accent-soft);
  color: var(--accent);
}

.warning {
  color: var(--warn);
}

dl {
  display: flex;
  flex-wrap: wrap;
  gap: 6px 12px;
}

/* Equal shares keep a changing figure from pushing its neighbours, until one needs more. */
dl > div {
  flex: 1 1 0;
  max-width: 100%;
  white-space: nowrap;
}

dd {
  font-size: clamp(17px, 1.4vw, 24px);
  font-variant-numeric: tabular-nums;
  letter-spacing: -0.02em;
  line-height: 1.3;
}

small {
  color: var(--text-muted);
  font-size: 13px;
  letter-spacing: 0;
}

@media (max-width: 600px) {
  section {
    padding-inline: 14px;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 6px;
  }
}
</style>
