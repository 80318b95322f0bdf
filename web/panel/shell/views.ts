import { defineAsyncComponent, type Component } from 'vue';

/**
 * A page of the dashboard, at `#/ID`. Its component gets the prop `client` and the model `subject`,
 * and gives commands through `useCommands`, which shows their refusals.
 */
export interface View {
  readonly id: string;
  readonly title: string;
  readonly component: Component;
}

const view = (id: string, title: string, load: () => Promise<unknown>): View => ({
  id,
  title,
  component: defineAsyncComponent(load as () => Promise<Component>),
});

/** In the order of their tabs; the first is the home page. Each is fetched when it is first opened. */
export const VIEWS: readonly [View, ...View[]] = [
  view('building', 'Building', () => import('../BuildingView.vue')),
  view('inspector', 'Inspector', () => import('../../inspector/InspectorView.vue')),
];
