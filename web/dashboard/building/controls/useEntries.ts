import { reactive, shallowRef, useId, watch, type InputHTMLAttributes, type Ref } from 'vue';
import type { Floor } from '../../../../machines/lift/shaft';
import type { LiftSnapshot } from '../../../../machines/protocol/lift';
import { typedFloor } from '../details/typed';

interface Entries<Field extends string> {
  readonly typed: Record<Field, string>;
  /** For the paragraph that shows the complaint. */
  readonly errorId: string;
  readonly error: Readonly<Ref<{ field: Field; message: string } | undefined>>;
  /** What ties a field's input to the complaint. */
  readonly input: (field: Field) => InputHTMLAttributes;
  readonly complain: (field: Field, message: string) => void;
  readonly withFloor: (field: Field, act: (floor: Floor) => unknown) => void;
}

/** The text fields of one group of controls, and the one complaint about them, which typing clears. */
export function useEntries<Field extends string>(
  lift: () => LiftSnapshot,
  initial: Record<Field, string>,
): Entries<Field> {
  const typed = reactive(initial) as Record<Field, string>;
  const errorId = useId();
  const error = shallowRef<{ field: Field; message: string }>();
  watch([() => JSON.stringify(typed), () => lift().id], () => (error.value = undefined));

  function complain(field: Field, message: string): void {
    error.value = { field, message };
    document.getElementById(`${errorId}-${field}`)?.focus();
  }

  function withFloor(field: Field, act: (floor: Floor) => unknown): void {
    const text = typed[field].trim();
    const floor = typedFloor(lift().floors, text);
    if (floor) act(floor);
    else
      complain(field, text ? `${lift().id} has no floor “${text}”.` : 'Give a floor’s number or name first.');
  }

  const input = (field: Field): InputHTMLAttributes => ({
    id: `${errorId}-${field}`,
    class: 'entry',
    autocomplete: 'off',
    'aria-invalid': error.value?.field === field,
    'aria-describedby': errorId,
  });
  return { typed, errorId, error, input, complain, withFloor };
}
