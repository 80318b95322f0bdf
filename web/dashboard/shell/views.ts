import { defineAsyncComponent, h, type Component } from 'vue';
import LoadFailure from './LoadFailure.vue';

/**
 * A page of the dashboard, at `#/ID`. Its component gets the prop `client` and the model `subject`,
 * and gives commands through `useCommands`, which shows their refusals.
 */
export interface View {
  readonly id: string;
  readonly title: string;
  readonly component: Component;
}

const Loading: Component = () => h('p', { class: 'waiting' }, 'Loading…');
Object.assign(Loading, { inheritAttrs: false });

const view = (id: string, title: string, load: () => Promise<unknown>): View => ({
  id,
  title,
  component: defineAsyncComponent({
    loader: load as () => Promise<Component>,
    loadingComponent: Loading,
    errorComponent: LoadFailure as Component,
  }),
});

/** In the order of their tabs; the first is the home page. Each is fetched when it is first opened. */
export const VIEWS: readonly [View, ...View[]] = [
  view('building', 'Building', () => import('../building/BuildingView.vue')),
  view('lifts', 'Lifts', () => import('../lifts/LiftsView.vue')),
  view('map', 'Map', () => import('../map/MapView.vue')),
  view('traffic', 'Traffic', () => import('../traffic/TrafficView.vue')),
  view('ride', 'Ride', () => import('../ride/RideView.vue')),
  view('editor', 'Editor', () => import('../editor/EditorView.vue')),
  view('console', 'Console', () => import('../console/ConsoleView.vue')),
  view('inspector', 'Inspector', () => import('../../workbench/inspector/InspectorView.vue')),
];
