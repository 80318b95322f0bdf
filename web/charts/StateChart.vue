<script setup lang="ts">
import { h, type VNode } from 'vue';
import type { ChartLayout } from '../../machines/tooling/chartLayout';
import { drawChart, type SvgElement } from '../../machines/tooling/drawing';

const {
  layout,
  active = [],
  transitions = [],
} = defineProps<{
  layout: ChartLayout;
  /** The ids of the active state nodes, ancestors included. */
  active?: readonly string[];
  /** The ids of the transitions last taken. */
  transitions?: readonly string[];
}>();

/** A small chart in a large pane grows only this much, so that it does not shout. */
const MAX_SCALE = 1.35;

const toVNode = ({ tag, attributes, children }: SvgElement): VNode =>
  h(
    tag,
    attributes,
    children.map((child) => (typeof child === 'string' ? child : toVNode(child))),
  );

const Picture = (): VNode => toVNode(drawChart(layout, { active, taken: transitions }));
</script>

<template>
  <Picture
    :key="layout.id"
    :style="{
      display: 'block',
      width: '100%',
      height: '100%',
      maxWidth: `${layout.width * MAX_SCALE}px`,
      margin: '0 auto',
      maxHeight: `${layout.height * MAX_SCALE}px`,
    }"
  />
</template>

<style src="../../machines/tooling/chart.css"></style>
