import { decodeText } from './decode';
import { checkFileSize, checkMarks, DEFAULT_MAX_FILE_BYTES } from './limits';
import type { Position } from './position';
import { DocumentError, fileError, type Path } from './problem';
import { guessScalar } from './scalars';
import { Source } from './syntax';
import { ValueReader } from './valueReader';

/** Unchecked input: a parsed file, or a bare `value` that a program gave. */
export interface Document {
  readonly value: unknown;
  readonly fileName?: string;
  readonly locate?: (path: Path) => Position;
  /** The value at `path` as free data, which no schema describes: unquoted numbers and booleans are such. */
  readonly dataAt?: (path: Path) => unknown;
}

/** Reads YAML or JSON into lists, maps, text and nulls. A schema decides later which text is a number. */
export function parseDocument(
  content: string | Uint8Array,
  fileName: string,
  maxFileBytes = DEFAULT_MAX_FILE_BYTES,
): Document {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  checkFileSize(bytes.length, maxFileBytes, fileName);
  const text = decodeText(content, fileName);
  checkMarks(text, maxFileBytes, fileName);

  const source = new Source(text);
  const reader = new ValueReader(source);
  const root = reader.readRoot();
  if (reader.flaws.length > 0) {
    const problems = reader.flaws.map(({ offset, message }) => ({
      path: [],
      message,
      ...source.positionOf(offset),
    }));
    throw new DocumentError(problems, fileName);
  }
  if (!root) throw fileError(fileName, 'The file is empty. Check that it was saved.');
  let data: unknown;
  const dataAt = (path: Path): unknown =>
    path.reduce<unknown>(
      (holder, key) => (holder as Record<string | number, unknown> | null | undefined)?.[key],
      (data ??= new ValueReader(source, guessScalar).readRoot()?.value),
    );
  return {
    value: root.value,
    fileName,
    dataAt,
    locate: (path) => source.positionOf(reader.offsetOf(root, path)),
  };
}
