import { fileError } from './problem';

/** What Windows-1252 puts at 0x80 to 0x9f. Some Node releases decode that range as Latin-1 controls. */
const WINDOWS_1252_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Without a byte order mark, UTF-16 shows in the zero that pads each ASCII character. */
function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] === 0) return 'utf-16be';
  return bytes[1] === 0 ? 'utf-16le' : undefined;
}

function decodeBytes(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252')
      .decode(bytes)
      .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252_HIGH.charAt(character.charCodeAt(0) - 0x80));
  }
}

/** A line's indentation, dashes and first key, where a paste from a web page leaves no-break spaces. */
const LINE_LAYOUT = /^[ \u00a0-]*(?:[\w"]+:\u00a0+)?/gm;
/** A JSON editor's comment, or a Markdown fence that was pasted along. */
const FOREIGN_COMMENT = /^([ \t]*)(?:\/\/|```)/gm;

/** A file's text as YAML wants it, with one spelling for each accent. Every line keeps its number. */
export function decodeText(content: string | Uint8Array, fileName: string): string {
  const text = typeof content === 'string' ? content : decodeBytes(content);
  if (text.includes('\0')) {
    throw fileError(fileName, 'This is not a text file. Save it as YAML or JSON, in UTF-8.');
  }
  return text
    .replace(/^\uFEFF+/, '')
    .replace(/\r{1,2}\n|\r/g, '\n')
    .normalize('NFC')
    .replace(LINE_LAYOUT, (layout) => layout.replaceAll('\u00a0', ' '))
    .replace(FOREIGN_COMMENT, '$1#');
}
