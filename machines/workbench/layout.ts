import type { ELK } from 'elkjs/lib/elk-api';
import { arrange, type Arrangement } from './arrange';
import type { ChartLayout } from './chartLayout';
import { routeLength, type Size } from './geometry';
import type { ChartGraph } from './graph';
import { WORDINGS, type Detail, type Wording } from './phrases';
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

/** The first two of each are all that a chart with many arrows waits for. */
const ARRANGEMENTS: Readonly<Record<Detail, readonly Omit<Arrangement, 'wording'>[]>> = {
  full: [
    { direction: 'DOWN', labelSide: 'SMART_DOWN', labelWidthPx: 200 },
    { direction: 'RIGHT', labelSide: 'ALWAYS_UP', labelWidthPx: 120 },
    { direction: 'DOWN', labelSide: 'ALWAYS_DOWN', labelWidthPx: 200 },
    { direction: 'DOWN', labelSide: 'ALWAYS_UP', labelWidthPx: 150 },
    { direction: 'DOWN', labelSide: 'SMART_DOWN', labelWidthPx: 120 },
  ],
  plain: [
    { direction: 'DOWN', labelSide: 'ALWAYS_DOWN', labelWidthPx: 200, placement: 'BRANDES_KOEPF' },
    { direction: 'RIGHT', labelSide: 'ALWAYS_UP', labelWidthPx: 200, placement: 'BRANDES_KOEPF' },
    { direction: 'DOWN', labelSide: 'SMART_DOWN', labelWidthPx: 200 },
    { direction: 'DOWN', labelSide: 'ALWAYS_DOWN', labelWidthPx: 200 },
  ],
};
const MANY_ARROWS = 60;

/** The root's name and handlers go in columns under its frame, so that they never push the states apart. */
function withCaption(layout: ChartLayout, graph: ChartGraph, wording: Wording): ChartLayout {
  const phrases = graph.states.slice(0, 1).flatMap((root): Phrase[] => {
    const notes = wording.notes(graph, root);
    if (wording === WORDINGS.plain && notes.length === 0) return [];
    const { spans } = wording.title(root);
    const handles = notes.some((note) => note.transition !== undefined);
    return [{ spans: handles ? [...spans, { role: 'keyword', text: 'in any state:' }] : spans }, ...notes];
  });
  const caption = columns(phrases, Math.max(layout.width, PANE.width) - 2 * CAPTION_INSET_PX);
  const lines = placed(caption, { x: CAPTION_INSET_PX, y: layout.height + CAPTION_INSET_PX / 2 });
  return {
    ...layout,
    width: Math.ceil(Math.max(layout.width, caption.width + 2 * CAPTION_INSET_PX)),
    height: Math.ceil(layout.height + (lines.length > 0 ? caption.height + CAPTION_INSET_PX : 0)),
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
export async function layoutChart(
  graph: ChartGraph,
  elk: ELK,
  detail: Detail = 'full',
): Promise<ChartLayout> {
  const wording = WORDINGS[detail];
  const arrows = graph.transitions.filter(({ targets }) => targets.length > 0).length;
  const layouts: ChartLayout[] = [];
  for (const shape of ARRANGEMENTS[detail].slice(0, arrows > MANY_ARROWS ? 2 : undefined))
    layouts.push(withCaption(await arrange(graph, { ...shape, wording }, elk), graph, wording));
  return bestOf(layouts, PANE);
}
