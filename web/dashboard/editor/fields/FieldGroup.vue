<script setup lang="ts" generic="Entry extends object">
import type { Problem } from '../../../../machines/building/reader/problem';
import { messageOf } from '../draft/check';
import { fieldOf, valueAt, withValue, type Field } from './field';
import FieldInput from './FieldInput.vue';

/** Some fields of an entry, each with those of the entry's problems that are its own. */
defineProps<{ entry: Entry; fields: readonly Field[]; problems: readonly Problem[] }>();
defineEmits<{ edit: [entry: Entry] }>();
</script>

<template>
  <FieldInput
    v-for="field in fields"
    :key="field.path.join()"
    :field
    :value="valueAt(entry, field.path)"
    :problem="messageOf(problems.filter((problem) => fieldOf(fields, problem) === field))"
    @set="$emit('edit', withValue(entry, field.path, $event) as Entry)"
  />
</template>
