import { Composer, Lexer, Parser, type CST, type ErrorCode, type ParsedNode } from 'yaml';
import { MAX_NESTING, MAX_TOKENS } from './limits';
import { printable } from './wording';

/** A fault in the text itself, at a character offset. */
export interface Flaw {
  readonly offset: number;
  readonly message: string;
}

const CHECK_LAYOUT = 'Check the indentation and colons here, and quote text that holds ": ".';
const CHECK_PAIRS = 'Check the commas, and that each bracket and quote is closed.';
const MENDS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  BAD_INDENT: 'Line up the items of one list or map, and close each bracket.',
  BLOCK_AS_IMPLICIT_KEY: CHECK_LAYOUT,
  MULTILINE_IMPLICIT_KEY: CHECK_LAYOUT,
  BAD_SCALAR_START: 'Put the text in quotes.',
  BAD_DQ_ESCAPE: 'Write a backslash as \\\\, or use / in a path.',
};

/** Counting keeps nothing in memory, so it comes before parsing. */
function isTooDense(text: string): boolean {
  // No character makes more than two tokens.
  if (text.length * 2 <= MAX_TOKENS) return false;
  const lexemes = new Lexer().lex(text);
  for (let count = 0; count <= MAX_TOKENS; count++) if (lexemes.next().done) return false;
  return true;
}

/** Stops at the first token that is too deep or out of place, so that a bad file is refused unread. */
function tokenise(text: string, flaws: Flaw[]): CST.Token[] {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (tokens.at(-1)?.type === 'error') break;
    if (parser.stack.length > MAX_NESTING) {
      const message = `Lists and maps are nested over ${MAX_NESTING} deep. Check for unclosed brackets.`;
      flaws.push({ offset: parser.offset, message });
      return [];
    }
  }
  return [...tokens, ...parser.end()];
}

const isBlank = (node: ParsedNode | null): boolean => !node || node.range[0] === node.range[1];

/** The syntax tree of YAML or JSON. Every scalar stays text, so an id such as 007 keeps its digits. */
export function parseSyntax(text: string, flaws: Flaw[]): ParsedNode | null {
  if (isTooDense(text)) {
    const message = `The file is over the limit of ${MAX_TOKENS} words and marks. Make it smaller.`;
    flaws.push({ offset: 0, message });
    return null;
  }
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false });
  let root: ParsedNode | null = null;
  for (const { errors, contents } of composer.compose(tokenise(text, flaws))) {
    // Errors after the first mostly follow from it.
    const [error] = errors;
    if (error) {
      const cause = printable(error.message.slice(0, 200));
      const message = `This is not valid YAML or JSON: ${cause}. ${MENDS[error.code] ?? CHECK_PAIRS}`;
      flaws.push({ offset: error.pos[0], message });
      return null;
    }
    if (!contents || isBlank(contents)) continue;
    if (root) {
      const message = 'A second document starts here. Remove the "---" above it, or give it its own file.';
      flaws.push({ offset: contents.range[0], message });
      return null;
    }
    root = contents;
  }
  return root;
}
