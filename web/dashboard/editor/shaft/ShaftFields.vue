<script setup lang="ts">
import { computed } from 'vue';
import type { Vec3 } from '../../../../machines/math';
import { checkLift, messageOf, within } from '../draft/check';
import type { DraftLift, DraftShaft } from '../draft/draft';
import NumberField from '../NumberField.vue';
import { vTyped } from '../typed';
import { leanOf, upOf } from './lean';
import PlanView from './PlanView.vue';

const { lift } = defineProps<{ lift: DraftLift; lifts: ReadonlyMap<string, DraftLift> }>();
const emit = defineEmits<{ edit: [lift: DraftLift] }>();

const lean = computed(() => leanOf(lift.shaft.up));
const problemAt = (...path: (string | number)[]): string =>
  messageOf(within(checkLift(lift).problems, 'shaft', ...path));
const reshape = (change: Partial<DraftShaft>): void =>
  emit('edit', { ...lift, shaft: { ...lift.shaft, ...change } });

const hasBadBank = computed(() => within(checkLift(lift).problems, 'bank').length > 0);

/** Only a car of a bank parks. */
function setBank(event: Event): void {
  const bank = (event.target as HTMLInputElement).value.trim() || undefined;
  emit('edit', { ...lift, bank, park: bank === undefined ? undefined : lift.park });
}

function setCoordinate(index: number, value: number): void {
  const base: [...Vec3] = [...lift.shaft.base];
  base[index] = value;
  reshape({ base });
}
</script>

<template>
  <div class="shaft">
    <PlanView :lift :lifts @place="reshape({ base: $event })" />
    <div class="fields">
      <NumberField
        v-for="(name, index) in ['x', 'y', 'z']"
        :key="name"
        :label="`Base ${name}`"
        unit="m"
        :value="lift.shaft.base[index]"
        :problem="problemAt('base', index)"
        @set="setCoordinate(index, $event)"
      />
      <NumberField
        label="Tilt"
        unit="°"
        :value="lean.tilt"
        @set="reshape({ up: upOf({ ...lean, tilt: $event }) })"
      />
      <NumberField
        label="Bearing"
        unit="°"
        :value="lean.bearing"
        :disabled="lean.tilt === 0"
        :title="lean.tilt === 0 ? 'An upright shaft has no bearing. Tilt it first.' : 'Anticlockwise from +x'"
        @set="reshape({ up: upOf({ ...lean, bearing: $event }) })"
      />
      <NumberField
        label="Length"
        unit="m"
        optional
        placeholder="auto"
        :value="lift.shaft.length"
        :problem="problemAt('length')"
        @set="reshape({ length: $event })"
        @clear="reshape({ length: undefined })"
      />
      <label class="labelled bank" title="Lifts of one bank share hall buttons">
        <span>Bank</span>
        <input
          v-typed="lift.bank"
          class="entry"
          placeholder="none"
          :aria-invalid="hasBadBank"
          @change="setBank"
        />
      </label>
      <NumberField
        label="Fire floor"
        title="The number of the floor to which a fire alarm recalls the cabin"
        optional
        placeholder="auto"
        :value="lift.recallFloor"
        :problem="messageOf(within(checkLift(lift).problems, 'recallFloor'))"
        @set="emit('edit', { ...lift, recallFloor: $event })"
        @clear="emit('edit', { ...lift, recallFloor: undefined })"
      />
    </div>
  </div>
</template>

<style scoped>
.shaft {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 14px;
}

.bank {
  grid-column: 1 / -2;
}
</style>
