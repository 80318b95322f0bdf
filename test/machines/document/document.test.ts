import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DocumentError, parseBuilding } from '../../../machines';
import { parseDocument } from '../../../machines/building/reader/document';
import { writeYaml } from '../../../machines/building/reader/writeYaml';

const read = (content, limits?) => parseBuilding(content, 'b.yaml', limits).building;

const CLEAN = `name: L’Étoile
profiles:
  default: {cruiseSpeed: 2.5, useCurves: false}
lifts:
  - id: Café
    floors: {count: 3, first: -1}
`;
const JSON_VALUE = {
  name: 'L’Étoile',
  profiles: { default: { cruiseSpeed: 2.5 } },
  lifts: [{ id: 'Café', floors: { count: 3, first: -1 } }],
};

describe('a file as people save it reads like a clean one', () => {
  test.each(
    Object.entries({
      'a byte order mark': Buffer.from(`\uFEFF${CLEAN}`),
      'a byte order mark left in a string': `\uFEFF${CLEAN}`,
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'UTF-16LE': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'),
      'UTF-16LE with no mark': Buffer.from(CLEAN, 'utf16le'),
      'UTF-16BE': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16(),
      'UTF-16BE with no mark': Buffer.from(CLEAN, 'utf16le').swap16(),
      'Windows-1252': Buffer.from(CLEAN.replace('’', '\x92'), 'latin1'),
      'quoted numbers and booleans': CLEAN.replace('2.5', '"2.5"').replace('false', "'No'"),
      'a typographic minus': CLEAN.replace('-1', '−1'),
      'accents apart from their letters': CLEAN.normalize('NFD'),
      'no-break spaces as layout': CLEAN.replace(/^ +|(?<=^name:) /gm, (spaces) =>
        '\u00a0'.repeat(spaces.length),
      ),
      'a Markdown fence': '```yaml\n' + CLEAN + '```\n',
      'JSON with comment lines': `// ours\n${JSON.stringify(JSON_VALUE, null, 2).replace('\n', '\n  // first\n')}`,
      'empty sections': `${CLEAN}    shaft:\n    bank: ~\ncompartments:\n`,
      'document markers': `---\n${CLEAN}---\n`,
      'anchors and merge keys': `x-usual: &usual {id: other, floors: {count: 3, first: -1}}\n${CLEAN.replace(/floors.*/, '<<: *usual')}`,
      'a bracket closed under its key': CLEAN.replace('-1}', '-1\n    } # done'),
      'a control character in a comment': `# \x1b\x81\n${CLEAN}`,
      'tabs between brackets': CLEAN.replaceAll(', ', ',\t'),
      'JSON with tabs': JSON.stringify(JSON_VALUE, null, '\t'),
      'JSON on one line': JSON.stringify(JSON_VALUE),
    }),
  )('%s', (_, content) => {
    expect(read(content)).toEqual(read(CLEAN));
    expect(read(content).name).toBe('L’Étoile');
  });
});

test.each(['007', '1.10', '1e3', '0x1F', 'no', '12345678901234567890', '__proto__'])(
  'the id %s keeps its spelling',
  (id) => {
    const building = read(
      `{profiles: {${id}: {cruiseSpeed: 9}}, lifts: [{id: ${id}, profile: ${id}, floors: {count: 2}}]}`,
    );
    expect(building.lifts[0]).toMatchObject({ id, profile: id });
    expect(building.profiles.get(id).cruiseSpeed).toBe(9);
  },
);

const bomb = Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i}, `.repeat(9)}]`).join(
  '\n',
);

test.each([
  ['a repeated key', 'lifts: []\nlifts: []', 'b.yaml:2:1  The key "lifts" is given twice'],
  ['a repeated key in JSON', '{"name": "a", "name": "b"}', 'b.yaml:1:15  The key "name" is given twice'],
  ['an alias bomb', `a0: &a0 [x]\n${bomb}`, 'Aliases expand to over the limit'],
  ['an alias of itself', 'lifts: &a [*a]', 'b.yaml:1:12  The alias "*a" has no complete anchor'],
  ['a merge of text', '<<: text', 'merges maps only'],
  ['deep brackets', '['.repeat(1_000_000), 'nested over 64 deep'],
  ['millions of tiny values', `[${'1,'.repeat(2_100_000)}]`, 'over the limit of 1750000 commas'],
  ['deep lists', '- '.repeat(100_000), 'nested over 64 deep'],
  ['a tab as indentation', 'lifts:\n\t- id: A', /b.yaml:2:1 .*Indent with spaces/],
  ['an unclosed bracket', 'lifts: [{id: A', /b.yaml:1:\d+ {2}This is not valid YAML or JSON/],
  ['a second document', 'lifts: []\n---\nlifts: []', 'b.yaml:3:1  A second document'],
  ['a file of comments', '# soon\n', 'b.yaml  The file is empty'],
  ['a missing comma', '{"lifts": [\n  {"id": "A" "x"}]}', /b.yaml:2:14 .*Check the commas/],
  [
    'a stray byte among UTF-8 accents',
    Buffer.concat([Buffer.from(`${CLEAN}# 20`), Buffer.of(0xb0)]),
    'b.yaml:7:5  This character is not UTF-8',
  ],
  [
    'a flood of boxes',
    `{lifts: [], compartments: [${'7,'.repeat(100_001)}]}`,
    'b.yaml:1:13  100001 compartments are over the limit of 100000',
  ],
  [
    'a flood of profiles',
    `{lifts: [], profiles: {${Array.from({ length: 100_001 }, (_, i) => i).join()}}}`,
    '100001 profiles are over the limit of 100000',
  ],
  ['a picture', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), 'not a text file'],
])('%s is refused with its cause', (_, content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test('the size limit counts bytes, and a file may be exactly that long', () => {
  const bytes = Buffer.byteLength(CLEAN);
  expect(read(CLEAN, { maxFileBytes: bytes }).lifts).toHaveLength(1);
  expect(() => read(CLEAN, { maxFileBytes: bytes - 1 })).toThrow(`over the size limit of ${bytes - 1} bytes`);
});

test('a flood of problems stops at a hundred', () => {
  expect(() => read(`lifts: [${'7, '.repeat(2000)}]`)).toThrow(
    /^(.*\n){100}b.yaml {2}There are more problems/,
  );
});

test("a file's control characters are shown, not sent to the terminal", () => {
  expect(() => read('{lifts: [], "\\e[2J\\n": 1}')).toThrow('"\\u001b[2J\\u000a" is not a known key');
});

test('no damage to a file gets past the reader as a crash', () => {
  const scraps = fc.constantFrom(
    ...'[ ] { } , : ? - " # | > ~ &a *a <<: 1e999 __proto__:'.split(' '),
    ...[
      '!!omap ',
      '!!set ',
      '!!binary ',
      '%YAML 1.1\n---\n',
      'levels: {}\n',
      ': ',
      '? ',
      '\n',
      '\t',
      ' ',
      '',
    ],
  );
  const edits = fc.array(fc.tuple(fc.nat(CLEAN.length), fc.nat(6), scraps), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(edits, (changes) => {
      const text = changes.reduce(
        (so, [at, cut, scrap]) => so.slice(0, at) + scrap + so.slice(at + cut),
        CLEAN,
      );
      try {
        read(text);
      } catch (error) {
        expect(error).toBeInstanceOf(DocumentError);
      }
    }),
    { numRuns: 1500 },
  );
});

const valueOf = (content) => parseDocument(content, 'b.yaml').value;

test.each([
  [
    'a: |\n  // east wing\n  ```\n  b:\u00a0c\n  \u00a0d\n  }\n',
    '// east wing\n```\nb:\u00a0c\n\u00a0d\n}\n',
  ],
  ['a: >-\n  ]\n  // east\n', '] // east'],
  ['a: west\twing', 'west\twing'],
  ['a: "west\n  // east"', 'west // east'],
  ['a: |\n\u00a0\u00a0// east\n', '// east\n'],
  ['a:\n  "b:\u00a0c"', 'b:\u00a0c'],
  [Buffer.from('a: \uFFFD é'), '\uFFFD é'],
  [Buffer.from('a: CAF\xc9\x92S caf\xe9 \x80', 'latin1'), 'CAFÉ’S café €'],
])('the text inside a value is kept: %j', (content, a) => {
  expect(valueOf(content)).toEqual({ a });
});

test.each([
  ['lists', (depth) => `${'['.repeat(depth)}1${']'.repeat(depth)}`],
  ['maps', (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`],
  ['dashes', (depth) => `${'- '.repeat(depth)}1`],
  ['indented keys', (depth) => Array.from({ length: depth }, (_, i) => `${' '.repeat(i)}a:`).join('\n')],
])('%s may be nested 64 deep, and no more', (_, nested) => {
  expect(JSON.stringify(valueOf(nested(64))).match(/[[{]/g)).toHaveLength(64);
  expect(() => valueOf(nested(65))).toThrow('nested over 64 deep');
});

test('any text that is written reads back the same, as a key and as a value', () => {
  const scraps = fc.constantFrom(
    ...'<< e\u0301 é \u212b // ``` \u00a0 \n \r \0 \x85 \ud800 \uffff } ] : # - " ~ null a \t'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.string({ unit: scraps, minLength: 1, maxLength: 4 }), (text) => {
      const value = { [text]: { list: [text], rows: [{ [text]: text }] }, text };
      expect(valueOf(writeYaml(value))).toEqual(value);
    }),
    { numRuns: 1000, seed: 1, examples: [['<<'], ['Cafe\u0301']] },
  );
});
