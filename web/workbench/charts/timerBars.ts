import { defineComponent, h, onMounted, shallowRef, watchEffect, type VNode } from 'vue';
import type { StateTimer } from '../../../machines/workbench/inspection/feed';
import { clamp } from '../../../machines/math';
import type { ChartLayout } from '../../../machines/workbench/chartLayout';

interface Props {
  readonly layout: ChartLayout;
  readonly timers: readonly StateTimer[];
  /** Default: the wall clock, as it runs. */
  readonly now?: number | undefined;
}

const INSET_PX = 6;
const THICKNESS_PX = 3;

/** A bar along the foot of each timed state. It is a component so that a tick redraws nothing else. */
export const TimerBars = defineComponent(
  (props: Props) => {
    const wallClock = shallowRef(Date.now());
    onMounted(() =>
      watchEffect((onCleanup) => {
        if (props.now !== undefined || props.timers.every(({ dueAt }) => dueAt <= wallClock.value)) return;
        const frame = requestAnimationFrame(
          () => (wallClock.value = Math.max(Date.now(), wallClock.value + 1)),
        );
        onCleanup(() => cancelAnimationFrame(frame));
      }),
    );

    return (): VNode =>
      h(
        'g',
        props.layout.states.flatMap(({ id, x, y, width, height }) => {
          const [timer] = props.timers.filter(({ state }) => state === id).sort((a, b) => a.dueAt - b.dueAt);
          if (!timer) return [];
          const share = (timer.dueAt - (props.now ?? wallClock.value)) / (timer.dueAt - timer.since || 1);
          return h('rect', {
            class: 'chart-timer',
            'data-timer': id,
            x: x + INSET_PX,
            y: y + height - THICKNESS_PX - 1.5,
            width: (width - 2 * INSET_PX) * clamp(share, 0, 1),
            height: THICKNESS_PX,
            rx: THICKNESS_PX / 2,
          });
        }),
      );
  },
  {
    props: {
      layout: { type: Object, required: true },
      timers: { type: Array, required: true },
      now: { type: Number, default: undefined },
    },
  },
);
