import { watch, type Ref } from 'vue';
import { findSubject, type Roster } from '../lifts/useRoster';
import { useTell } from '../shell/commands';
import type { Subject } from '../subject';
import { carriedWords } from '../words';

interface Watching {
  readonly roster: Readonly<Ref<Roster>>;
  readonly shown: Readonly<Ref<Subject | undefined>>;
  /** The subject in the address. */
  readonly wanted: Ref<Subject | undefined>;
  readonly desk: Readonly<Ref<HTMLElement | null>>;
}

/** When the lift or box on show is removed, by anyone, this says so and moves the address and the focus on. */
export function useRemoval({ roster, shown, wanted, desk }: Watching): void {
  const tell = useTell();
  watch([shown, roster], ([next], [gone, before]) => {
    if (!gone || findSubject(roster.value, gone)) return;
    const boxes = gone.kind === 'lift' ? carriedWords(before.compartments, gone.id) : undefined;
    tell(`${gone.id} has been removed${boxes ? `, with ${boxes}` : ''}.`);
    wanted.value = next;
    // The button that was pressed is gone, or would now remove the next lift.
    const { activeElement, body } = document;
    if (activeElement === body || desk.value?.contains(activeElement))
      (next ? desk.value : desk.value?.closest('main'))?.focus();
  });
}
