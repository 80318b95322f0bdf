import { shallowRef, watch, type Ref } from 'vue';
import { clamp } from '../../../../machines/math';
import type { Size } from '../../../vue/useSize';
import type { Point } from './lanes';

/** The target stays at least this share of the viewport away from its edges. */
const MARGIN = 0.25;
/** Browsers round scroll positions. */
const SLACK_PX = 2;

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** With `paged`, the view stands still until the target nears an edge, and then centres it at once. */
function scrollToShow(target: number, scroll: number, room: number, paged: boolean): number {
  const kept = clamp(scroll, target - room * (1 - MARGIN), target - room * MARGIN);
  return paged && kept !== scroll ? target - room / 2 : kept;
}

/** Scrolls to keep a moving point in view, until the user scrolls up or down for themselves. */
export function useFollow(
  viewport: Readonly<Ref<HTMLElement | null>>,
  room: Readonly<Ref<Size | undefined>>,
  target: () => Point | undefined,
  coveredPx: () => number,
): { following: Ref<boolean>; onScroll: () => void } {
  const following = shallowRef(true);
  let ownTop = 0;

  watch(
    [() => target()?.x, () => target()?.y, following, room],
    ([x, y, follows, size], [previousX, , followed]) => {
      const element = viewport.value;
      if (!element || !size || !follows) return;
      if (x !== undefined && y !== undefined) {
        const paged = prefersStillness();
        element.scrollTop = scrollToShow(y, element.scrollTop, size.height, paged);
        const isHidden = x < element.scrollLeft + coveredPx() || x > element.scrollLeft + size.width;
        if (isHidden && (x !== previousX || !followed))
          element.scrollLeft = x - (size.width + coveredPx()) / 2;
      }
      ownTop = element.scrollTop;
    },
    { flush: 'post' },
  );

  function onScroll(): void {
    if (Math.abs((viewport.value?.scrollTop ?? 0) - ownTop) > SLACK_PX) following.value = false;
  }

  return { following, onScroll };
}
