import { readFileSync } from 'node:fs';
import { splitLine } from '../../machines/protocol/console/line';

/** The code blocks of a page whose language fits this pattern, each with its last line break. */
export const codeBlocks = (page, language = '\\w+') =>
  Array.from(
    readFileSync(page, 'utf8').matchAll(new RegExp(`\`\`\`${language}\\r?\\n([^]*?)\`\`\``, 'g')),
    ([, code]) => code,
  );

/** The first code block of a page that holds these words. */
export function codeIn(page, words) {
  const found = codeBlocks(page).find((code) => code.includes(words));
  if (!found) throw new Error(`No code block of ${page} holds "${words}".`);
  return found;
}

/** The first `npx hoistway` line of a page's code that holds these words, and what the page says it prints. */
export function commandIn(page, words) {
  const commands = codeBlocks(page).flatMap((code) => [
    ...code.matchAll(/^(?:\$ )?npx hoistway ([^>\n]*).*\n((?:(?!\$ |npx ).*\n)*)/gm),
  ]);
  const found = commands.find(([, line]) => line.includes(words));
  if (!found) throw new Error(`No command of ${page} holds "${words}".`);
  return { words: splitLine(found[1]).map(({ text }) => text), printed: found[2] };
}
