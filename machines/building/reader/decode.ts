import { countOf } from './limits';
import { positionsIn } from './position';
import { DocumentError, fileError } from './problem';

/** Without a byte order mark, UTF-16 shows in the zero that pads each ASCII character. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0 || (first === 0xfe && second === 0xff)) return 'utf-16be';
  return second === 0 || (first === 0xff && second === 0xfe) ? 'utf-16le' : 'utf-8';
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** No decoder tells unmarked UTF-16, UTF-8 and Windows-1252 apart, and files are promised to read in each. */
function decodeBytes(bytes: Uint8Array, fileName: string): string {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  const firstStray = text.indexOf('\uFFFD');
  if (encoding !== 'utf-8' || firstStray < 0 || isUtf8(bytes)) return text;
  // Windows-1252 makes a valid UTF-8 character only by accident.
  const accentsLessStrays = countOf(/[\x80-\uFFFC]/g, text) - countOf(/\uFFFD/g, text);
  // Unless it streams, Node may take Windows-1252 for Latin-1.
  if (accentsLessStrays < 0) return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  const message =
    'This character is not UTF-8, as the rest of the file is. Type it again, and save as UTF-8.';
  throw new DocumentError([{ path: [], message, ...positionsIn(text)(firstStray) }], fileName);
}

/** A file's text, with one kind of line end and one spelling for each accent. Every line keeps its number. */
export function decodeText(content: string | Uint8Array, fileName: string): string {
  const text = typeof content === 'string' ? content : decodeBytes(content, fileName);
  if (text.includes('\0')) {
    throw fileError(fileName, 'This is not a text file. Save it as YAML or JSON, in UTF-8.');
  }
  return text
    .replace(/^\uFEFF+/, '')
    .replace(/\r{1,2}\n|\r/g, '\n')
    .normalize('NFC');
}

/** A line's indentation, dashes and first key, where a paste from a web page leaves no-break spaces. */
const LINE_LAYOUT = /^[ \u00a0-]*(?:("?)\w+\1:\u00a0+)?/gm;
/** The start of a JSON editor's comment, or of a Markdown fence that was pasted along. */
const FOREIGN_COMMENT = /^([ \t]*)(?:\/(?=\/)|`(?=``))/gm;

/** Turns what a paste leaves into plain spaces and `#` comments. Every character keeps its offset. */
export function mendLayout(text: string): string {
  const spaced = text.includes('\u00a0')
    ? text.replace(LINE_LAYOUT, (layout) => layout.replaceAll('\u00a0', ' '))
    : text;
  return spaced.replace(FOREIGN_COMMENT, '$1#');
}
