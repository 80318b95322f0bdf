<script setup lang="ts">
import { shallowRef } from 'vue';
import type { ConsoleResult } from '../../../machines/protocol/reports';

const FIRST_ROWS = 50;

defineProps<{ result: ConsoleResult }>();
const shownRows = shallowRef(FIRST_ROWS);
</script>

<template>
  <p v-if="!result.ok" class="refused">{{ result.message }} ({{ result.reason }})</p>
  <template v-else>
    <p v-for="(text, index) in result.lines" :key="index">{{ text }}</p>
    <template v-if="result.table">
      <table class="table">
        <thead>
          <tr>
            <th v-for="column in result.table.columns" :key="column" scope="col">{{ column }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(row, index) in result.table.rows.slice(0, shownRows)" :key="index">
            <td v-for="(cell, column) in row" :key="column">{{ cell ?? '–' }}</td>
          </tr>
        </tbody>
      </table>
      <button v-if="result.table.rows.length > shownRows" class="button small" @click="shownRows = Infinity">
        Show all {{ result.table.rows.length }} rows
      </button>
    </template>
  </template>
</template>

<style scoped>
p {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

.refused {
  color: var(--danger);
}

.table {
  width: auto;
  margin-bottom: 6px;
  font-size: 12.5px;
}

th,
td {
  padding: 3px 18px 3px 0;
  vertical-align: top;
}
</style>
