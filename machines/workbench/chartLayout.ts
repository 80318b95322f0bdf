import type { Box, Point, Size } from './geometry';
import type { ChartState } from './graph';
import type { TextLine } from './text';

/** The room for a state's two buttons, side by side. */
export const BUTTONS: Size = { width: 32, height: 15 };

export interface LaidOutState
  extends Box, Pick<ChartState, 'id' | 'key' | 'kind' | 'parent' | 'description'> {
  /** A child of a parallel state. */
  readonly region: boolean;
  /** Its name, then what is listed inside it. */
  readonly lines: readonly TextLine[];
  /** The arrow from the dot that marks an initial state. */
  readonly initialArrow: readonly [Point, Point] | null;
  /** Where a viewer puts the buttons of a state that holds others. */
  readonly buttons?: Point;
  readonly collapsed?: boolean;
}

/** One arrow. Transitions with the same two ends share it, and one with several targets has several. */
export interface LaidOutEdge {
  readonly source: string;
  readonly target: string;
  /** Empty for the arrow from a history state to its default. */
  readonly transitions: readonly string[];
  readonly points: readonly Point[];
  readonly lines: readonly TextLine[];
}

/** A chart's whole geometry as plain JSON, in pixels from its top left corner. */
export interface ChartLayout extends Size {
  readonly id: string;
  /** The root is first, and a parent precedes its children. */
  readonly states: readonly LaidOutState[];
  readonly edges: readonly LaidOutEdge[];
}
