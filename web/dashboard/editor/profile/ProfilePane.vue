<script setup lang="ts">
import { computed } from 'vue';
import type { Problem } from '../../../../machines/building/reader/problem';
import { DEFAULT_PROFILE, type Profile } from '../../../../machines/lift/profile';
import { checkProfile, messageOf, within } from '../draft/check';
import {
  profileNameOf,
  withLift,
  withoutProfile,
  withProfile,
  type Draft,
  type DraftLift,
} from '../draft/draft';
import FoldedBlock from '../FoldedBlock.vue';
import NameForm from '../NameForm.vue';
import CurveEditor from './CurveEditor.vue';
import { curveLike } from './curveEdits';
import DoorSafety from './DoorSafety.vue';
import { DOORS, EXPONENTS, FINE_POINTS, MOTION } from './settings';
import SettingSliders from './SettingSliders.vue';
import SoundFields from './SoundFields.vue';

const { draft, lift } = defineProps<{ draft: Draft; lift: DraftLift }>();
const emit = defineEmits<{ edit: [draft: Draft] }>();

const NAMED_SHARERS = 5;

const name = computed({
  get: () => profileNameOf(lift),
  set: (profile) => emit('edit', withLift(draft, { ...lift, profile })),
});
const profile = computed(() => draft.profiles.get(name.value) ?? DEFAULT_PROFILE);
const checked = computed(() => checkProfile(profile.value));
const sharing = computed(() => {
  const ids = [...draft.lifts.values()]
    .filter((one) => profileNameOf(one) === name.value)
    .map(({ id }) => id);
  if (ids.length === 1) return `Used by ${lift.id} alone.`;
  const rest = ids.length - NAMED_SHARERS;
  const named = [...ids.slice(0, NAMED_SHARERS), ...(rest > 0 ? [`${rest.toLocaleString('en')} more`] : [])];
  return `Shared by ${new Intl.ListFormat('en-GB').format(named)}.`;
});

/** A problem stays in sight, even at a setting that the curves stand in for. */
const isOfExponent = ({ path }: Problem): boolean => EXPONENTS.some(({ key }) => key === path[0]);

const tune = (change: Partial<Profile>): void =>
  emit('edit', withProfile(draft, name.value, { ...profile.value, ...change }));

const copyAs = (copy: string): void =>
  emit('edit', withLift(withProfile(draft, copy, profile.value), { ...lift, profile: copy }));

function setDrawn(useCurves: boolean): void {
  const { accelCurve, brakeCurve, accelExponent, brakeExponent } = profile.value;
  if (useCurves === profile.value.useCurves) return;
  if (!useCurves) return tune({ useCurves });
  tune({
    useCurves,
    accelCurve: accelCurve.length > 0 ? accelCurve : curveLike(accelExponent),
    brakeCurve: brakeCurve.length > 0 ? brakeCurve : curveLike(brakeExponent),
  });
}
</script>

<template>
  <section class="block" aria-label="Tuning">
    <header class="row">
      <h2 class="caption">Profile</h2>
      <select v-model="name" class="entry which" aria-label="Profile" data-field="profile">
        <option v-for="key in draft.profiles.keys()" :key :value="key">{{ key }}</option>
      </select>
      <NameForm noun="profile" :taken="draft.profiles" @add="copyAs" />
    </header>
    <div class="row">
      <p class="hint sharing">{{ sharing }}</p>
      <button
        v-if="name !== 'default'"
        class="button small"
        title="Its lifts go back to the default profile"
        @click="emit('edit', withoutProfile(draft, name))"
      >
        Remove profile
      </button>
    </div>
    <SettingSliders :profile :settings="MOTION" @tune="tune" />
    <div class="row" role="group" aria-label="Shape of the ramps" data-field="useCurves">
      <h3 class="caption">Ramps</h3>
      <button class="button small" :aria-pressed="!profile.useCurves" @click="setDrawn(false)">
        Sliders
      </button>
      <button class="button small" :aria-pressed="profile.useCurves" @click="setDrawn(true)">Drawn</button>
    </div>
    <template v-if="profile.useCurves">
      <div class="curves">
        <CurveEditor
          title="Start"
          data-field="accelCurve"
          :curve="profile.accelCurve"
          :problem="messageOf(within(checked.problems, 'accelCurve'))"
          @edit="tune({ accelCurve: $event })"
        />
        <CurveEditor
          title="Stop"
          data-field="brakeCurve"
          mirrored
          :curve="profile.brakeCurve"
          :problem="messageOf(within(checked.problems, 'brakeCurve'))"
          @edit="tune({ brakeCurve: $event })"
        />
      </div>
      <p class="hint">Speed over distance. Click adds a point; Delete removes it.</p>
    </template>
    <SettingSliders
      v-if="!profile.useCurves || checked.problems.some(isOfExponent)"
      :profile
      :settings="EXPONENTS"
      @tune="tune"
    />
    <p v-if="checked.warnings.length > 0" class="hint warning" role="status">
      {{ messageOf(checked.warnings) }}
    </p>
    <h3 class="caption">Doors</h3>
    <SettingSliders :profile :settings="DOORS" @tune="tune" />
    <DoorSafety :profile @tune="tune" />
    <div class="folds">
      <FoldedBlock
        title="Fine points"
        :faulty="FINE_POINTS.some(({ key }) => within(checked.problems, key).length > 0)"
      >
        <SettingSliders :profile :settings="FINE_POINTS" @tune="tune" />
      </FoldedBlock>
      <SoundFields :profile @edit="emit('edit', withProfile(draft, name, $event))" />
    </div>
  </section>
</template>

<style scoped>
.entry.which {
  flex: 1 1 120px;
  width: 0;
  margin-left: 6px;
}

.curves {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 12px;
}

.sharing {
  flex: 1;
}

.folds {
  margin: 0 -16px -14px;
}
</style>
