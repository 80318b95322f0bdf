<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { Client } from '../../client/api';
import type { ShownLift } from '../../client/clientLift';
import type { Subject } from '../subject';
import BoxFields from './box/BoxFields.vue';
import { checkLift, checkProfile, liftProblems } from './draft/check';
import { profileNameOf, withLiftRenamed, withoutLift, type DraftLift } from './draft/draft';
import DraftActions from './DraftActions.vue';
import './editor.css';
import EntryPicker from './EntryPicker.vue';
import type { Field } from './fields/field';
import FieldGroup from './fields/FieldGroup.vue';
import FoldedBlock from './FoldedBlock.vue';
import NameForm from './NameForm.vue';
import { editor } from './pageEditor';
import ProfilePane from './profile/ProfilePane.vue';
import TestRide from './profile/TestRide.vue';
import FloorList from './shaft/FloorList.vue';
import LiftFields from './shaft/LiftFields.vue';
import { newLift } from './shaft/newLift';
import ShaftDrawing from './shaft/ShaftDrawing.vue';
import ShaftFields from './shaft/ShaftFields.vue';
import { useHistoryInput } from './useHistoryInput';

const { client } = defineProps<{ client: Client }>();
const subject = defineModel<Subject | undefined>('subject');
const { draft, server, history, changes, isLoaded } = editor;

const NAME: Field = { path: ['name'], label: 'Building name', kind: 'text' };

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
const problems = computed(() => (lift.value ? liftProblems(draft.value, lift.value) : []));
const carried = computed(() => draft.value.compartments.filter((box) => box.lift === lift.value?.id).length);

const setLift = (next: DraftLift): void => editor.setLift(next);

function show(id: string | undefined): void {
  if (id !== undefined) subject.value = { kind: 'lift', id };
  pickedFloor.value = 0;
}

function addLift(id: string): void {
  setLift(newLift(id, draft.value, lift.value));
  show(id);
}

function rename(from: string, id: string): void {
  history.set(withLiftRenamed(draft.value, from, id));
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
      <EntryPicker
        noun="Lift"
        :model-value="lift?.id"
        :entries="draft.lifts"
        :changed="changes.lifts"
        @update:model-value="show"
      />
      <NameForm noun="lift" :taken="draft.lifts" @add="addLift" />
    </DraftActions>
    <div class="bench">
      <ShaftDrawing v-if="lift" v-model:selected="floor" :lift :cabin="rider" @edit="setLift" />
      <p v-else class="hint vacant">There are no lifts yet. Add a new one, or open a building file.</p>
      <div class="column">
        <div v-if="lift" class="lift" data-entry="lifts">
          <section class="block" aria-label="Shaft">
            <header class="row">
              <h2 class="caption">Shaft</h2>
              <button class="button small" @click="history.set(withoutLift(draft, lift.id))">
                Remove lift{{ carried > 0 ? ` and its ${carried === 1 ? 'box' : `${carried} boxes`}` : '' }}
              </button>
            </header>
            <ShaftFields
              :lift
              :lifts="draft.lifts"
              :problems
              @edit="setLift"
              @rename="rename(lift.id, $event)"
            />
          </section>
          <FloorList v-model:selected="floor" :lift @edit="setLift" />
          <LiftFields :client :lift :problems @edit="setLift" />
        </div>
        <BoxFields :draft :lift data-entry="compartments" @edit="history.set($event)" />
        <FoldedBlock title="Building">
          <FieldGroup :entry="draft" :fields="[NAME]" :problems="[]" @edit="history.set($event)" />
        </FoldedBlock>
      </div>
      <div v-if="lift" class="column tuning" data-entry="profiles">
        <TestRide
          v-model:rider="rider"
          :lift="checkLift(lift).value"
          :tuning
          :server-tuning="server.profiles.get(profileName)"
        />
        <ProfilePane :draft :lift @edit="history.set($event)" />
      </div>
    </div>
  </div>
  <p v-else class="editor-loading">Reading the building…</p>
</template>
