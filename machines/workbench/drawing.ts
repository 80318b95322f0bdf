import { BUTTONS, type ChartLayout, type LaidOutEdge, type LaidOutState } from './chartLayout';
import { arrowheadPath, routePath, type Box, type Point } from './geometry';
import { FONT_PX, NAME_FONT_PX, type TextLine } from './text';

/** An SVG element as data, for a view library or a serialiser to render. A string child is always text. */
export interface SvgElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | number>>;
  readonly children: readonly (SvgElement | string)[];
}

/** The ids of the active states, and of the transitions to light. */
export interface Highlights {
  readonly active: readonly string[];
  readonly taken: readonly string[];
  /** With this, every transition is marked as seen or unseen. */
  readonly covered?: readonly string[] | undefined;
  /** The transitions whose labels are buttons. */
  readonly enabled?: readonly string[] | undefined;
  /** The states that a search found. */
  readonly found?: readonly string[];
  /** Draws the buttons that collapse and focus, and makes links of invoked machines. */
  readonly navigable?: boolean;
}

const BASELINE_RISE_PX = 3;
const FINAL_RING_GAP_PX = 2.5;

const element = (
  tag: string,
  attributes: SvgElement['attributes'],
  children: SvgElement['children'] = [],
): SvgElement => ({ tag, attributes, children });

const flag = (name: string, on: boolean): Record<string, string> => (on ? { [name]: 'true' } : {});
const tooltip = (text?: string | null): SvgElement[] => (text ? [element('title', {}, [text])] : []);

function rectangle(name: string, { x, y, width, height }: Box, rx: number, inset = 0): SvgElement {
  const size = { width: width - 2 * inset, height: height - 2 * inset };
  return element('rect', { class: name, x: x + inset, y: y + inset, ...size, rx });
}

const coverage = (ids: readonly string[], { covered }: Highlights): Record<string, string> =>
  covered && ids.length > 0 ? { 'data-covered': String(ids.some((id) => covered.includes(id))) } : {};

/** A wrapped label can be clicked on any line, but is one stop for the keyboard. */
const button = (transition: string, { spans }: TextLine): SvgElement['attributes'] => ({
  'data-fires': transition,
  ...(spans[0]?.role !== 'guard' && spans[0]?.role !== 'action' && { role: 'button', tabindex: 0 }),
});

function drawLine(line: TextLine, highlights: Highlights): SvgElement {
  const spans = line.spans.map(({ role, text }, index) =>
    element('tspan', { class: `chart-${role}`, 'font-size': role === 'name' ? NAME_FONT_PX : FONT_PX }, [
      index ? ` ${text}` : text,
    ]),
  );
  const text = element('text', { x: line.x, y: line.y + line.height - BASELINE_RISE_PX }, spans);
  const { transition, invoke } = line;
  if (invoke !== undefined && highlights.navigable)
    return element('g', { 'data-opens': invoke, role: 'link', tabindex: 0 }, [
      ...tooltip('Open its chart'),
      text,
    ]);
  if (transition === undefined) return element('g', {}, [...tooltip(line.description), text]);
  const attributes = {
    'data-transition': transition,
    ...flag('data-taken', highlights.taken.includes(transition)),
    ...coverage([transition], highlights),
    ...(highlights.enabled?.includes(transition) && button(transition, line)),
  };
  return element('g', attributes, [
    ...tooltip(line.description),
    rectangle('chart-glow', { ...line, x: line.x - 2, width: line.width + 4 }, 3),
    text,
  ]);
}

const drawArrow = (points: readonly Point[]): SvgElement[] => [
  element('path', { class: 'chart-route', d: routePath(points) }),
  element('path', { class: 'chart-tip', d: arrowheadPath(points) }),
];

const drawDot = ({ x, y }: Point, r: number): SvgElement =>
  element('circle', { class: 'chart-tip', cx: x, cy: y, r });

function drawInitialMark({ initialArrow }: LaidOutState): SvgElement[] {
  if (!initialArrow) return [];
  return [
    element('g', { class: 'chart-initial' }, [drawDot(initialArrow[0], 3.5), ...drawArrow(initialArrow)]),
  ];
}

/** The icons are paths from a button's middle. */
const ICONS = {
  Expand: 'm-4 0h8m-4-4v8',
  Collapse: 'm-4 0h8',
  'Focus on': 'm-4-1.5v-2.5h2.5m3 0h2.5v2.5m0 3v2.5h-2.5m-3 0h-2.5v-2.5',
};

function drawButtons({ id, key, buttons, collapsed }: LaidOutState): SvgElement[] {
  if (!buttons) return [];
  const side = BUTTONS.height;
  const one = (verb: keyof typeof ICONS, attribute: string, x: number): SvgElement =>
    element('g', { class: 'chart-button', [attribute]: id, role: 'button', tabindex: 0 }, [
      ...tooltip(`${verb} ${key}`),
      rectangle('chart-key', { x, y: buttons.y, width: side, height: side }, 3),
      element('path', { d: `M${x + side / 2} ${buttons.y + side / 2}${ICONS[verb]}` }),
    ]);
  return [
    one(collapsed ? 'Expand' : 'Collapse', 'data-folds', buttons.x),
    one('Focus on', 'data-focuses', buttons.x + BUTTONS.width - side),
  ];
}

function drawState(state: LaidOutState, highlights: Highlights): SvgElement {
  const radius = state.kind === 'history' ? state.width / 2 : 7;
  const attributes = {
    class: 'chart-state',
    'data-state': state.key,
    'data-state-id': state.id,
    'data-kind': state.parent === null ? 'root' : state.kind,
    ...flag('data-region', state.region),
    ...flag('data-collapsed', state.collapsed ?? false),
    ...flag('data-found', highlights.found?.includes(state.id) ?? false),
    ...flag('data-active', highlights.active.includes(state.id)),
  };
  return element('g', attributes, [
    ...tooltip(state.description),
    rectangle('chart-box', state, radius),
    ...(state.kind === 'final' ? [rectangle('chart-box', state, radius - 2, FINAL_RING_GAP_PX)] : []),
    ...state.lines.map((line) => drawLine(line, highlights)),
    ...(highlights.navigable ? drawButtons(state) : []),
  ]);
}

function drawEdge(edge: LaidOutEdge, highlights: Highlights): SvgElement {
  const lit = edge.transitions.some((id) => highlights.taken.includes(id));
  const attributes = {
    class: 'chart-edge',
    ...flag('data-lit', lit),
    ...coverage(edge.transitions, highlights),
    ...flag('data-default', edge.transitions.length === 0),
  };
  return element('g', attributes, [
    // A dot tells an arrow that starts on a parent's border from one that crosses it.
    ...edge.points.slice(0, 1).map((start) => drawDot(start, 1.8)),
    ...drawArrow(edge.points),
    ...edge.lines.map((line) => drawLine(line, highlights)),
  ]);
}

/** A chart's picture. Its colours and strokes are in chart.css. */
export function drawChart(layout: ChartLayout, highlights: Highlights): SvgElement {
  const active = layout.states.filter(({ id, parent }) => parent !== null && highlights.active.includes(id));
  const now = active.length > 0 ? `, now in ${active.map(({ key }) => key).join(', ')}` : '';
  const hasButtons = layout.states.some(
    ({ buttons, lines }) => buttons ?? lines.some(({ invoke }) => invoke),
  );
  const attributes = {
    class: 'state-chart',
    viewBox: `0 0 ${layout.width} ${layout.height}`,
    role: highlights.enabled || (highlights.navigable && hasButtons) ? 'group' : 'img',
    'aria-label': `Statechart of ${layout.id}${now}`,
  };
  return element('svg', attributes, [
    ...layout.states.map((state) => drawState(state, highlights)),
    ...layout.states.flatMap(drawInitialMark),
    ...layout.edges.map((edge) => drawEdge(edge, highlights)),
  ]);
}
