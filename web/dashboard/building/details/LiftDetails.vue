<script setup lang="ts">
import { computed } from 'vue';
import { pointAt, type Floor } from '../../../../machines/lift/shaft';
import type { ClientLift } from '../../../client/clientLift';
import { decimal, floorName, liftNotes, liftWords, scriptWords } from '../../words';
import CabinButtons from './CabinButtons.vue';
import DetailsCard from './DetailsCard.vue';
import './fields.css';

const { lift } = defineProps<{ lift: ClientLift; barred: string | undefined }>();
defineEmits<{ press: [lift: string, floor: Floor] }>();

const DIRECTIONS = { up: '↑ Up', down: '↓ Down' };

/** Above the ground, as the drawing marks it. A building file counts from the shaft's base instead. */
const level = computed(() => pointAt(lift.shaft, lift.shownHeight)[2]);
const isOffGround = computed(() => lift.shaft.base[2] !== 0 || lift.shaft.up[2] !== 1);

const readings = computed(() => [
  { label: lift.phase === 'idle' ? 'Floor' : 'From', value: floorName(lift, lift.activeFloor) },
  { label: 'Direction', value: lift.phase === 'idle' ? 'Standing' : DIRECTIONS[lift.direction] },
  { label: 'Height', value: decimal(level.value, 2), unit: 'm' },
  { label: 'Speed', value: decimal(Math.abs(lift.speed), 1), unit: 'm/s' },
  lift.state === 'moving'
    ? { label: 'Arrives in', value: decimal(lift.remainingMs / 1000, 1), unit: 's' }
    : { label: 'Doors open', value: decimal(lift.doorOpenness * 100, 0), unit: '%' },
]);
</script>

<template>
  <DetailsCard
    kind="Lift"
    :name="lift.id"
    :state="liftWords(lift)"
    :busy="lift.state !== 'idle'"
    :warnings="[...liftNotes(lift), ...(lift.operatorPaused ? ['Paused by an operator'] : [])]"
    :script="scriptWords(lift)"
    :readings
  >
    <p v-if="isOffGround" class="entry-hint">
      Height is from the ground. Along its shaft, as the Editor counts, the cabin is at
      <span data-reading="Along the shaft">{{ decimal(lift.shownHeight, 2) }} m</span>.
    </p>
    <CabinButtons :lift :barred @press="$emit('press', lift.id, $event)" />
  </DetailsCard>
</template>
