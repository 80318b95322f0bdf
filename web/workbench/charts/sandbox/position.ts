/** Something that the user can do next. */
export interface Move {
  readonly label: string;
  /** The transitions whose labels make this move when they are clicked. */
  readonly transitions: readonly string[];
  /** The floor that its event names, if any. */
  readonly floor?: number | undefined;
  readonly play: () => Position;
}

/** One moment of a sandbox. It never changes, so undo is a step back along a list. */
export interface Position {
  readonly active: readonly string[];
  readonly taken: readonly string[];
  /** What the last move did, in words. */
  readonly outcome: string;
  /** What the chart does not show, in words. */
  readonly facts: string;
  readonly moves: () => readonly Move[];
}
