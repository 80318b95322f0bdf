<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { DEFAULT_SPACING } from '../../../machines/building/building';
import type { Client } from '../../client/api';
import type { ShownLift } from '../../client/clientLift';
import type { Subject } from '../subject';
import { checkLift, checkProfile, messageOf } from './draft/check';
import { profileNameOf, withoutLift, type DraftLift } from './draft/draft';
import DraftActions from './DraftActions.vue';
import './editor.css';
import LiftPicker from './LiftPicker.vue';
import NameForm from './NameForm.vue';
import { editor } from './pageEditor';
import ProfilePane from './profile/ProfilePane.vue';
import TestRide from './profile/TestRide.vue';
import { dropFloors } from './shaft/floorEdits';
import FloorList from './shaft/FloorList.vue';
import ShaftDrawing from './shaft/ShaftDrawing.vue';
import ShaftFields from './shaft/ShaftFields.vue';
import { useHistoryInput } from './useHistoryInput';

const { client } = defineProps<{ client: Client }>();
const subject = defineModel<Subject | undefined>('subject');
const { draft, server, history, changes, isLoaded } = editor;

const NEW_LIFT = { floors: 4, metresAside: 4 };

const lift = computed(() => {
  const { lifts } = draft.value;
  return (subject.value?.kind === 'lift' && lifts.get(subject.value.id)) || lifts.values().next().value;
});
const pickedFloor = shallowRef(0);
const floor = computed({
  get: () => Math.min(pickedFloor.value, (lift.value?.floors.length ?? 1) - 1),
  set: (index) => (pickedFloor.value = index),
});
const rider = shallowRef<ShownLift>();
const profileName = computed(() => (lift.value ? profileNameOf(lift.value) : 'default'));
const tuning = computed(() => {
  const profile = draft.value.profiles.get(profileName.value);
  return profile && checkProfile(profile).value;
});
/** Problems that belong to no field or floor. */
const otherProblems = computed(() =>
  (lift.value ? checkLift(lift.value).problems : []).filter(
    ({ path }) => path.length < 2 || path[0] === 'cabin',
  ),
);

const setLift = (next: DraftLift): void => editor.setLift(next);

function show(id: string | undefined): void {
  if (id !== undefined) subject.value = { kind: 'lift', id };
  pickedFloor.value = 0;
}

function addLift(id: string): void {
  const [x, y, z] = lift.value?.shaft.base ?? [-NEW_LIFT.metresAside, 0, 0];
  const shaft = { base: [x + NEW_LIFT.metresAside, y, z], up: [0, 0, 1] } as const;
  const empty = { id, bucket: lift.value?.bucket, shaft, floors: [] };
  setLift(dropFloors(empty, NEW_LIFT.floors, DEFAULT_SPACING, 0));
  show(id);
}

useHistoryInput(history);
watch(
  () => client,
  () => editor.attach(client),
  { immediate: true },
);
</script>

<template>
  <div v-if="isLoaded" class="editor">
    <DraftActions :editor :client @show="show">
      <LiftPicker
        :model-value="lift?.id"
        :lifts="draft.lifts"
        :changed="changes.lifts"
        @update:model-value="show"
      />
      <NameForm noun="lift" :taken="draft.lifts" @add="addLift" />
    </DraftActions>
    <div v-if="lift" class="bench">
      <ShaftDrawing v-model:selected="floor" :lift :cabin="rider" @edit="setLift" />
      <div class="column">
        <section class="block" aria-label="Shaft">
          <header class="row">
            <h2 class="caption">Shaft</h2>
            <button
              v-if="!server.lifts.has(lift.id)"
              class="button small"
              @click="history.set(withoutLift(draft, lift.id))"
            >
              Remove from draft
            </button>
          </header>
          <ShaftFields :lift :lifts="draft.lifts" @edit="setLift" />
          <p v-if="otherProblems.length > 0" class="fault" role="alert">{{ messageOf(otherProblems) }}</p>
        </section>
        <FloorList v-model:selected="floor" :lift @edit="setLift" />
      </div>
      <div class="column tuning">
        <TestRide
          v-model:rider="rider"
          :lift="checkLift(lift).value"
          :tuning
          :server-tuning="server.profiles.get(profileName)"
        />
        <ProfilePane :draft :lift @edit="history.set($event)" />
      </div>
    </div>
    <p v-else class="hint vacant">There are no lifts yet. Add a new one, or open a building file.</p>
  </div>
  <p v-else class="editor-loading">Reading the building…</p>
</template>
