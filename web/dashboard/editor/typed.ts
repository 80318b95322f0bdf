import type { Directive } from 'vue';

/** As `:value`, but half-typed text survives a render that did not change the value. */
export const vTyped: Directive<HTMLInputElement, string | number | undefined> = {
  beforeMount(input, { value }) {
    input.value = String(value ?? '');
  },
  beforeUpdate(input, { value, oldValue }) {
    if (value !== oldValue) input.value = String(value ?? '');
  },
};
