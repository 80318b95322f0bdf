import type { ELK, ElkExtendedEdge, ElkNode, LayoutOptions } from 'elkjs/lib/elk-api';
import { BUTTONS, type ChartLayout, type LaidOutEdge, type LaidOutState } from './chartLayout';
import type { Box, Point, Size } from './geometry';
import { lineage, type ChartGraph, type ChartState } from './graph';
import { linksOf, type Link } from './links';
import { textOf, type Wording } from './phrases';
import { NAME_HEIGHT_PX, placed, stack, type Phrase, type TextBlock } from './text';

/** The choices that decide a chart's shape. */
export interface Arrangement {
  readonly wording: Wording;
  readonly direction: 'DOWN' | 'RIGHT';
  /** In place of the one with the shortest arrows, which may set a parent state far to one side. */
  readonly placement?: 'BRANDES_KOEPF';
  readonly labelWidthPx: number;
  readonly labelSide: 'ALWAYS_UP' | 'ALWAYS_DOWN' | 'SMART_DOWN';
}

const TEXT_INSET = { x: 7, y: 3 };
const PADDING_PX = 6;
const INITIAL_ARROW_PX = 18;
const LABEL_MARGIN_PX = 3;
const NOTE_WIDTH_PX = 380;
const BESIDE_WIDTH_PX = 140;
const HISTORY_PX = 28;
const MIN_STATE_WIDTH_PX = 64;
const ARROW_PITCH_PX = 5;

interface Plan {
  readonly state: ChartState;
  readonly text: TextBlock;
  /** From the text's corner. */
  readonly buttons: Point | null;
  readonly initial: boolean;
  readonly arrows: number;
  /** A parent's text stands left of its children, where no arrow that enters from above can cross it. */
  readonly textBeside: boolean;
  /** Padding added so that a parent is large enough for its own text. */
  growth: Size;
}

function phrasesOf(graph: ChartGraph, state: ChartState, wording: Wording): Phrase[] {
  if (state.parent === null) return [];
  const [title, notes] = [wording.title(state), wording.notes(graph, state)];
  // A history state's circle has room for its letter alone.
  if (state.history && notes.length > 0) return [{ ...title, description: `${state.key}: ${textOf(notes)}` }];
  return [title, ...notes];
}

/** The buttons follow the name, or stand under text that is beside the children, where width is dear. */
function withButtons(text: TextBlock, under: boolean): Pick<Plan, 'text' | 'buttons'> {
  const buttons = under
    ? { x: 0, y: text.height + 1 }
    : { x: (text.lines[0]?.width ?? 0) + PADDING_PX, y: 0.5 };
  const width = Math.max(text.width, buttons.x + BUTTONS.width);
  return { buttons, text: { ...text, width, height: Math.max(text.height, buttons.y + BUTTONS.height) } };
}

function planOf(graph: ChartGraph, state: ChartState, links: readonly Link[], shape: Arrangement): Plan {
  const inside = (id: string): boolean => lineage(graph.states, id).includes(state.id, 1);
  const crossed = links.some(({ source, target }) => inside(source) !== inside(target));
  const textBeside = shape.direction === 'DOWN' && crossed && state.parent !== null;
  const text = stack(phrasesOf(graph, state, shape.wording), textBeside ? BESIDE_WIDTH_PX : NOTE_WIDTH_PX);
  const folds = state.parent !== null && (state.children.length > 0 || state.hides !== undefined);
  return {
    state,
    ...(folds ? withButtons(text, textBeside) : { text, buttons: null }),
    initial: graph.states.some(({ initial }) => initial?.target === state.id),
    arrows: links.filter(({ source, target }) => source === state.id || target === state.id).length,
    textBeside,
    growth: { width: 0, height: 0 },
  };
}

const sizeForText = ({ state, text }: Plan): Size =>
  state.history
    ? { width: HISTORY_PX, height: HISTORY_PX }
    : {
        width: Math.max(MIN_STATE_WIDTH_PX, text.width + 2 * TEXT_INSET.x),
        height: text.height + 2 * TEXT_INSET.y,
      };

function paddingOf({ text, textBeside, growth }: Plan): string {
  const top = PADDING_PX + (textBeside ? 0 : text.height);
  const left = PADDING_PX + growth.width / 2 + (textBeside ? text.width + TEXT_INSET.x : 0);
  return `[top=${top},left=${left},bottom=${PADDING_PX + growth.height},right=${PADDING_PX + growth.width / 2}]`;
}

/** ELK does not hand options down to nested graphs, so each parent gets these. */
const levelOptions = ({ direction, labelSide, placement }: Arrangement): LayoutOptions => ({
  'elk.direction': direction,
  'elk.layered.nodePlacement.strategy': placement ?? 'NETWORK_SIMPLEX',
  'elk.layered.edgeLabels.sideSelection': labelSide,
  'elk.layered.spacing.nodeNodeBetweenLayers': '7',
  'elk.layered.spacing.edgeNodeBetweenLayers': '9',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '4',
  'elk.spacing.nodeNode': '16',
  'elk.spacing.edgeNode': '8',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.portPort': '16',
  'elk.spacing.edgeLabel': '1',
  'elk.spacing.labelNode': '0',
  'elk.spacing.nodeSelfLoop': '14',
});

/** A state with many arrows is stretched across their direction, so that their heads stay apart. */
function leafSize(plan: Plan, down: boolean): Size {
  const size = sizeForText(plan);
  const side = down ? 'width' : 'height';
  return plan.state.history ? size : { ...size, [side]: Math.max(size[side], plan.arrows * ARROW_PITCH_PX) };
}

function elkNode(plan: Plan, plans: readonly Plan[], shape: Arrangement): ElkNode {
  const children = plans.filter(({ state }) => state.parent === plan.state.id);
  const down = shape.direction === 'DOWN';
  // An outside label keeps room for the initial mark, on a side that arrows do not use.
  const mark = {
    text: 'initial',
    width: INITIAL_ARROW_PX,
    height: INITIAL_ARROW_PX,
    layoutOptions: { 'elk.nodeLabels.placement': `OUTSIDE H_LEFT V_TOP${down ? ' H_PRIORITY' : ''}` },
  };
  const node = { id: `state ${plan.state.id}`, labels: plan.initial ? [mark] : [] };
  const layoutOptions = { 'elk.layered.edgeRouting.selfLoopDistribution': 'NORTH_SOUTH' };
  if (children.length === 0) return { ...node, ...leafSize(plan, down), layoutOptions };
  return {
    ...node,
    layoutOptions: { ...layoutOptions, ...levelOptions(shape), 'elk.padding': paddingOf(plan) },
    children: children
      .toSorted((a, b) => Number(b.initial) - Number(a.initial))
      .map((child) => elkNode(child, plans, shape)),
  };
}

/** Alongside a parent state there is length to spare, so a label there is set as narrow as it can be. */
const labelOf = (
  graph: ChartGraph,
  { transitions, passesParent }: Link,
  { wording, direction, labelWidthPx }: Arrangement,
): TextBlock =>
  stack(wording.label(graph, transitions), passesParent && direction === 'DOWN' ? 0 : labelWidthPx);

const elkEdge = ({ source, target, backward }: Link, text: TextBlock, index: number): ElkExtendedEdge => ({
  id: `edge ${index}`,
  sources: [`state ${backward ? target : source}`],
  targets: [`state ${backward ? source : target}`],
  labels: text.lines.length
    ? [{ text: 'label', width: text.width + 2 * LABEL_MARGIN_PX, height: text.height }]
    : [],
});

function boxesOf(node: ElkNode): [string, Box][] {
  const { x = 0, y = 0, width = 0, height = 0 } = node;
  return [[node.id, { x, y, width, height }], ...(node.children ?? []).flatMap(boxesOf)];
}

function laidOutState(plan: Plan, box: Box, graph: ChartGraph, shape: Arrangement): LaidOutState {
  const { id, key, kind, parent, description, children } = plan.state;
  const centred = children.length === 0 && plan.text.lines.length === 1;
  const corner = centred
    ? { x: box.x + (box.width - plan.text.width) / 2, y: box.y + (box.height - plan.text.height) / 2 }
    : { x: box.x + TEXT_INSET.x, y: box.y + TEXT_INSET.y };
  const along = kind === 'history' ? HISTORY_PX / 2 : TEXT_INSET.y + NAME_HEIGHT_PX / 2;
  const down = shape.direction === 'DOWN';
  const tip = down ? { x: box.x, y: box.y + along } : { x: box.x + along, y: box.y };
  const reach = INITIAL_ARROW_PX - 3;
  const dot = down ? { ...tip, x: tip.x - reach } : { ...tip, y: tip.y - reach };
  return {
    ...{ id, key, kind, parent, description },
    ...box,
    region: graph.states.some((state) => state.id === parent && state.kind === 'parallel'),
    lines: placed(plan.text, corner),
    initialArrow: plan.initial ? [dot, tip] : null,
    ...(plan.buttons && { buttons: { x: corner.x + plan.buttons.x, y: corner.y + plan.buttons.y } }),
    ...(plan.state.hides !== undefined && { collapsed: true }),
  };
}

function laidOutEdge(link: Link, text: TextBlock, edge: ElkExtendedEdge | undefined): LaidOutEdge {
  const { x = 0, y = 0 } = edge?.labels?.[0] ?? {};
  const route = (edge?.sections ?? []).flatMap((part) => [
    part.startPoint,
    ...(part.bendPoints ?? []),
    part.endPoint,
  ]);
  return {
    source: link.source,
    target: link.target,
    transitions: link.transitions.map(({ id }) => id),
    points: (link.backward ? route.toReversed() : route).map((point) => ({ x: point.x, y: point.y })),
    lines: placed(text, { x: x + LABEL_MARGIN_PX, y }),
  };
}

/** Pads each parent that came out smaller than its text, and says whether there was any. */
function growCramped(plans: readonly Plan[], boxOf: (plan: Plan) => Box): boolean {
  let grown = false;
  for (const plan of plans) {
    const [needed, box] = [sizeForText(plan), boxOf(plan)];
    const width = Math.max(0, Math.ceil(needed.width - box.width));
    const height = Math.max(0, Math.ceil(needed.height - box.height));
    plan.growth = { width: plan.growth.width + width, height: plan.growth.height + height };
    grown ||= width + height > 0;
  }
  return grown;
}

/** Places the states and routes the arrows in one given arrangement. The root is left without its text. */
export async function arrange(graph: ChartGraph, shape: Arrangement, elk: ELK): Promise<ChartLayout> {
  const links = linksOf(graph).map((link) => ({ link, text: labelOf(graph, link, shape) }));
  const plainLinks = links.map(({ link }) => link);
  const plans = graph.states.map((state) => planOf(graph, state, plainLinks, shape));
  for (let pass = 0; ; pass++) {
    const result = await elk.layout<ElkNode>({
      id: 'canvas',
      layoutOptions: {
        ...levelOptions(shape),
        'elk.algorithm': 'layered',
        'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
        'elk.json.shapeCoords': 'ROOT',
        'elk.json.edgeCoords': 'ROOT',
        'elk.padding': '[top=1,left=1,bottom=1,right=1]',
      },
      children: plans.slice(0, 1).map((root) => elkNode(root, plans, shape)),
      edges: links.map(({ link, text }, index) => elkEdge(link, text, index)),
    });
    const boxes = new Map(boxesOf(result));
    const boxOf = ({ state }: Plan): Box => boxes.get(`state ${state.id}`) as Box;
    if (pass < plans.length && growCramped(plans, boxOf)) continue;
    return {
      id: graph.id,
      width: result.width ?? 0,
      height: result.height ?? 0,
      states: plans.map((plan) => laidOutState(plan, boxOf(plan), graph, shape)),
      edges: links.map(({ link, text }, index) => laidOutEdge(link, text, result.edges?.[index])),
    };
  }
}
