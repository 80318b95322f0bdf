import { shallowRef, watch, type Ref } from 'vue';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** An element's content size in pixels, or undefined until it has been measured. */
export function useSize(element: Readonly<Ref<Element | null>>): Readonly<Ref<Size | undefined>> {
  const size = shallowRef<Size>();
  watch(element, (target, _previous, onCleanup) => {
    if (!target) return;
    const observer = new ResizeObserver(([entry]) => {
      if (entry) size.value = { width: entry.contentRect.width, height: entry.contentRect.height };
    });
    observer.observe(target);
    onCleanup(() => observer.disconnect());
  });
  return size;
}
