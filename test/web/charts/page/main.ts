import layouts from 'virtual:chart-layouts';
import { h, render } from 'vue';
import { stepFrames } from '../../../../machines/workbench/inspection/frames';
import ChartSandbox from '../../../../web/workbench/charts/ChartSandbox.vue';
import LiveChart from '../../../../web/workbench/charts/LiveChart.vue';
import StateChart from '../../../../web/workbench/charts/StateChart.vue';

const pane = document.getElementById('pane');
const states = new Map([
  ['A', { state: 'idle' }],
  ['van', { state: 'lowering' }],
]);
const listeners = new Set();
const receivers = new Set();
/** The id that each open channel follows. */
const channels = new Map();
const keep = (set, item) => (set.add(item), () => set.delete(item));
const replica = { get: (id) => states.get(id) };

const QUIET = {
  actor: 'lift:A',
  at: 0,
  sender: null,
  emitted: [],
  context: {},
  status: 'active',
  timers: [],
  record: null,
};

/** A client that the test speaks for, so that it can hold a chart in any step. */
const client = {
  lifts: replica,
  compartments: replica,
  on: (name, listener) => keep(listeners, { name, listener }),
  now: () => 0,
  extension: {
    known: (id) => ({
      info: { floors: [{ floor: 1, height: 4 }] },
      status: { leg: null, requested: [], dueAt: null, ...states.get(id) },
    }),
    onError: reportError,
    onInspection: (receive) => keep(receivers, receive),
    send([, { channel, subjects }]) {
      if (subjects.length > 0) channels.set(channel, subjects[0].id);
      else channels.delete(channel);
    },
  },
};

Object.assign(window, {
  layouts,
  draw: (layout) => render(h(StateChart, { layout }), pane),
  show: (props) => render(h(StateChart, props), pane),
  sandbox: (props) => render(h(ChartSandbox, props), pane),
  follow: (kind, id) => render(h(LiveChart, { client, subject: { kind, id } }), pane),
  unmount: () => render(null, pane),
  feed(step) {
    const frames = stepFrames({ ...QUIET, ...step, event: step.event && { type: step.event } }, {});
    for (const channel of channels.keys()) receivers.forEach((receive) => receive({ channel, frames }));
  },
  replicate(id, state) {
    states.set(id, state);
    listeners.forEach(({ name, listener }) => name === 'updated' && listener());
  },
  subscriptions: () => ({
    watched: [...channels.values()],
    // The client's feeds share one listener to its connection, which stays.
    listening: listeners.size > receivers.size,
  }),
});
