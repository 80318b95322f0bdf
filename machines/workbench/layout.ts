import type { ELK } from 'elkjs/lib/elk-api';
import { arrange, type Arrangement } from './arrange';
import type { ChartLayout } from './chartLayout';
import { routeLength, type Size } from './geometry';
import type { ChartGraph } from './graph';
import { IN_FULL, IN_OUTLINE, notePhrases, titlePhrase } from './phrases';
import { columns, placed, type Phrase } from './text';

/** The dashboard's chart pane. */
export const PANE: Size = { width: 760, height: 720 };

const CAPTION_INSET_PX = 6;

/** Beyond this scale a chart is large enough, and only its tidiness counts. */
const AMPLE_SCALE = 1.15;
/** What one bend in an arrow costs, as a loss of scale. */
const BEND_COST = 0.001;
/** The length of arrow that costs as much as a bend. */
const BEND_WORTH_PX = 50;

const ARRANGEMENTS: readonly Omit<Arrangement, 'wording'>[] = [
  { direction: 'DOWN', labelSide: 'ALWAYS_DOWN', labelWidthPx: 200 },
  { direction: 'DOWN', labelSide: 'SMART_DOWN', labelWidthPx: 200 },
  { direction: 'DOWN', labelSide: 'ALWAYS_UP', labelWidthPx: 150 },
  { direction: 'DOWN', labelSide: 'SMART_DOWN', labelWidthPx: 120 },
  { direction: 'RIGHT', labelSide: 'ALWAYS_UP', labelWidthPx: 120 },
];

/** The root's name and handlers go in columns under its frame, so that they never push the states apart. */
function withCaption(layout: ChartLayout, graph: ChartGraph, pane: Size): ChartLayout {
  const phrases = graph.states.slice(0, 1).flatMap((root): Phrase[] => {
    const notes = notePhrases(graph, root);
    const { spans } = titlePhrase(root);
    const handles = notes.some((note) => note.transition !== undefined);
    return [{ spans: handles ? [...spans, { role: 'keyword', text: 'in any state:' }] : spans }, ...notes];
  });
  const caption = columns(phrases, Math.max(layout.width, pane.width) - 2 * CAPTION_INSET_PX);
  const lines = placed(caption, { x: CAPTION_INSET_PX, y: layout.height + CAPTION_INSET_PX / 2 });
  return {
    ...layout,
    width: Math.ceil(Math.max(layout.width, caption.width + 2 * CAPTION_INSET_PX)),
    height: Math.ceil(layout.height + caption.height + CAPTION_INSET_PX),
    states: layout.states.map((state) => (state.parent === null ? { ...state, lines } : state)),
  };
}

/** How much a chart can be enlarged in a pane. Below 1 it must shrink. */
export const fitScale = (layout: Size, pane: Size): number =>
  Math.min(pane.width / layout.width, pane.height / layout.height);

function merit(layout: ChartLayout, pane: Size): number {
  const bends = layout.edges.reduce((sum, edge) => sum + edge.points.length - 2, 0);
  const lengthPx = layout.edges.reduce((sum, edge) => sum + routeLength(edge.points), 0);
  return (
    Math.min(fitScale(layout, pane), AMPLE_SCALE) * (1 - BEND_COST) ** (bends + lengthPx / BEND_WORTH_PX)
  );
}

const bestOf = (layouts: readonly ChartLayout[], pane: Size): ChartLayout =>
  layouts.reduce((best, next) => (merit(next, pane) > merit(best, pane) ? next : best));

/**
 * Lays a chart out in several arrangements, and keeps the one that reads best in the pane.
 * The caller brings ELK, which is too heavy to load where it is not needed.
 */
export async function layoutChart(graph: ChartGraph, elk: ELK, pane: Size = PANE): Promise<ChartLayout> {
  const layouts: ChartLayout[] = [];
  for (const shape of ARRANGEMENTS)
    layouts.push(withCaption(await arrange(graph, { ...shape, wording: IN_FULL }, elk), graph, pane));
  return bestOf(layouts, pane);
}

export async function layoutOutline(graph: ChartGraph, elk: ELK): Promise<ChartLayout> {
  const layouts: ChartLayout[] = [];
  for (const shape of ARRANGEMENTS) {
    layouts.push(await arrange(graph, { ...shape, wording: IN_OUTLINE }, elk));
    layouts.push(await arrange(graph, { ...shape, wording: IN_OUTLINE, placement: 'BRANDES_KOEPF' }, elk));
  }
  const best = bestOf(layouts, PANE);
  return { ...best, width: Math.ceil(best.width), height: Math.ceil(best.height) };
}

/** The whole chart, with an outline if the pane would have to shrink it. */
export async function layoutForPane(graph: ChartGraph, elk: ELK): Promise<ChartLayout> {
  const whole = await layoutChart(graph, elk);
  return fitScale(whole, PANE) >= 1 ? whole : { ...whole, outline: await layoutOutline(graph, elk) };
}
