import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const manual = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));
const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '');

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));

test('every link in the manual leads to a file, and to a heading in it', () => {
  const links = ['README.md', ...manual].flatMap(linksOf);
  expect(links.length).toBeGreaterThan(manual.length);
  expect(
    links.filter(
      ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
    ),
  ).toEqual([]);
});

test('the manual links to no source file, since the package has none', () => {
  expect(
    manual.flatMap(linksOf).filter(({ target }) => /^(machines|server|web|test)\//.test(target)),
  ).toEqual([]);
});

test('the README lists every page', () => {
  expect(linksOf('README.md').map(({ target }) => target)).toEqual(expect.arrayContaining(manual));
});

test('every source path that the manual names exists', () => {
  const paths = manual.flatMap((page) =>
    [...proseOf(page).matchAll(/`((?:machines|server|web|test)\/[\w./]*)`/g)].map(([, path]) => path),
  );
  expect(paths).toContain('machines/lift/cabin.ts');
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});
