import { computed, shallowRef } from 'vue';

const MAX_STEPS = 200;

/** Undo and redo over values that never change. All that is set during one gesture is one step. */
export class History<Value> {
  private readonly steps = shallowRef<readonly Value[]>([]);
  private readonly index = shallowRef(0);
  private gesture: 'none' | 'begun' | 'recorded' = 'none';
  readonly present = computed(() => this.steps.value[this.index.value] as Value);
  readonly canUndo = computed(() => this.index.value > 0);
  readonly canRedo = computed(() => this.index.value < this.steps.value.length - 1);

  constructor(first: Value) {
    this.steps.value = [first];
  }

  set(value: Value): void {
    const kept = this.index.value + (this.gesture === 'recorded' ? 0 : 1);
    this.steps.value = [...this.steps.value.slice(0, kept), value].slice(-MAX_STEPS - 1);
    this.index.value = this.steps.value.length - 1;
    if (this.gesture === 'begun') this.gesture = 'recorded';
  }

  beginGesture(): void {
    this.gesture = 'begun';
  }

  splitGesture(): void {
    if (this.gesture === 'recorded') this.gesture = 'begun';
  }

  endGesture(): void {
    this.gesture = 'none';
  }

  undo(): void {
    this.endGesture();
    if (this.canUndo.value) this.index.value--;
  }

  redo(): void {
    this.endGesture();
    if (this.canRedo.value) this.index.value++;
  }

  /** Changes past, present and future alike, and adds no step. */
  rewrite(change: (value: Value) => Value): void {
    this.steps.value = this.steps.value.map(change);
  }
}
