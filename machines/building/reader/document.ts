import { LineCounter } from 'yaml';
import { decodeText } from './decode';
import { checkFileSize, DEFAULT_MAX_FILE_BYTES, MAX_PROBLEMS } from './limits';
import { DocumentError, fileError, type Path } from './problem';
import { parseSyntax, type Flaw } from './syntax';
import { ValueReader } from './valueReader';

interface Position {
  readonly line: number;
  readonly column: number;
}

/** Unchecked input: a parsed file, or a bare `value` that a program gave. */
export interface Document {
  readonly value: unknown;
  readonly fileName?: string;
  readonly locate?: (path: Path) => Position;
}

function positionsIn(text: string): (offset: number) => Position {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  return (offset) => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };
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
  const positionOf = positionsIn(text);

  const flaws: Flaw[] = [];
  const reader = new ValueReader(flaws);
  const node = parseSyntax(text, flaws);
  const root = { value: reader.read(node), offset: node?.range[0] ?? 0 };
  if (flaws.length > 0) {
    const problems = flaws
      .slice(0, MAX_PROBLEMS)
      .map(({ offset, message }) => ({ path: [], message, ...positionOf(offset) }));
    throw new DocumentError(problems, fileName);
  }
  if (!node) throw fileError(fileName, 'The file is empty. Check that it was saved.');
  return { value: root.value, fileName, locate: (path) => positionOf(reader.offsetOf(root, path)) };
}
