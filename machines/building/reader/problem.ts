import { InputError } from '../../errors';

/** Keys and list indexes, from the top of a document. */
export type Path = readonly (string | number)[];

/** Something wrong in a building or scenario. `line` and `column` count from 1, and only text has them. */
export interface Problem {
  readonly path: Path;
  /** The cause, and how to mend it. */
  readonly message: string;
  readonly line?: number;
  readonly column?: number;
}

function formatProblem({ message, line, column }: Problem, fileName?: string): string {
  const place = [fileName, line, column].filter((part) => part !== undefined).join(':');
  return place ? `${place}  ${message}` : message;
}

export const formatWarning = (warning: Problem, fileName?: string): string =>
  formatProblem({ ...warning, message: `warning: ${warning.message}` }, fileName);

/** A building or scenario that cannot be used. The message has one line for each of its `problems`. */
export class DocumentError extends InputError {
  override readonly name = 'DocumentError';

  constructor(
    readonly problems: readonly Problem[],
    readonly fileName?: string,
  ) {
    super(problems.map((problem) => formatProblem(problem, fileName)).join('\n'));
  }
}

/** For a fault of the file as a whole, which has no line. */
export const fileError = (fileName: string, message: string): DocumentError =>
  new DocumentError([{ path: [], message }], fileName);
