import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN_MACHINES } from '../../../server/cli/machines/builtInMachines';
import { describeInBrowser } from '../../support/browser';
import { folderWith } from '../../support/files';

const run = (...args) =>
  spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8', timeout: 60_000 });
function moduleWith(name, text) {
  const path = folderWith({ [name]: text });
  symlinkSync(resolve('node_modules'), path('node_modules'));
  return path(name);
}
const checkModule = (name, text, suffix = '') => run('check', moduleWith(name, text) + suffix, '--json');
const machineFile = (config) =>
  moduleWith(
    'm.mjs',
    `import { createMachine } from 'xstate'; export default createMachine(${JSON.stringify(config)});`,
  );
const MACHINE = `createMachine({ id: 'm', initial: 'a', states: { a: {}, b: {} } })`;

test.each([
  ['cabin', 'cabin-whole'],
  ['service', 'service-whole'],
  ['door', 'door'],
  ['compartment', 'compartment'],
  ['rider', 'rider'],
])('%s passes its check, and its picture is what `npm run pictures` draws', (name, picture) => {
  expect(run('check', name, '--strict').status).toBe(0);
  expect(run('chart', name).stdout).toBe(readFileSync(`docs/images/${picture}.svg`, 'utf8'));
});

test.each([
  ['m.ts', `import { createMachine } from 'xstate'; export const m: unknown = ${MACHINE};`],
  ['m.mjs', `import { createMachine } from 'xstate'; export default ${MACHINE};`],
  ['m.cjs', `module.exports = { m: require('xstate').${MACHINE} };`],
])('logging and timers in %s do not spoil the report', (name, text) => {
  const { status, stdout } = checkModule(
    name,
    `${text} console.log('hi'); setInterval(() => console.log('hi'), 1);`,
  );
  expect([status, JSON.parse(stdout).unreachable]).toEqual([1, ['m.b']]);
});

test.each([
  ['throw new Error("boom")', '', 'failed while loading: boom'],
  ['export const a = 1', '#b', 'no export "b". It exports a.'],
  ['export const a = 1', '#a', 'is not a machine'],
  [`import { createMachine } from 'xstate4'; export default ${MACHINE}`, '', 'XState 4'],
])('the module `%s` is refused with its cause', (text, suffix, cause) => {
  expect(checkModule('m.mjs', text, suffix)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test.each([
  [
    "the project's path aliases",
    '{ /* ours */ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    '@/m',
  ],
  ['a tsconfig.json that cannot be read', '{ "extends": "./.built/tsconfig.json" }', './m'],
])('a module loads with %s', (_, tsconfig, from) => {
  const path = folderWith({
    'tsconfig.json': tsconfig,
    'src/index.ts': `export { m } from '${from}';`,
    'src/m.ts': `import { createMachine } from 'xstate'; export const m = ${MACHINE};`,
  });
  symlinkSync(resolve('node_modules'), path('node_modules'));
  expect(JSON.parse(run('check', path('src/index.ts'), '--json').stdout).unreachable).toEqual(['m.b']);
});

test("--out's extension chooses the format, and one that names none is refused", () => {
  const path = folderWith({ 'door.gif': 'mine' });
  run('chart', 'door', '--out', path('door.Mermaid'));
  expect(readFileSync(path('door.Mermaid'), 'utf8')).toMatch(/^stateDiagram/);
  const { status, stderr } = run('chart', 'door', '--out', path('door.gif'));
  expect([status, stderr]).toEqual([2, expect.stringContaining('give --format')]);
  expect(readFileSync(path('door.gif'), 'utf8')).toBe('mine');
});

test('--depth and --focus draw a part of a chart', () => {
  const keys = (...flags) =>
    JSON.parse(run('chart', 'cabin', '--format', 'json', ...flags).stdout).states.map(({ key }) => key);
  expect(keys('--depth', '1').sort()).toEqual(['cabin', 'doors', 'idle', 'moving']);
  expect(keys('--focus', 'moving').sort()).toEqual(['braking', 'moving', 'paused', 'travelling']);
});

test('a PNG is twice the size of the SVG, and has its text', () => {
  const path = folderWith({});
  const pngOf = (initial) => {
    run('chart', machineFile({ id: 'm', initial, states: { [initial]: {} } }), '--out', path('m.png'));
    return readFileSync(path('m.png'));
  };
  // These names are equally wide, so only their letters can tell the pictures apart.
  const [one, other] = [pngOf('bud'), pngOf('dub')];
  expect(one.equals(other)).toBe(false);
  const svg = run('chart', machineFile({ id: 'm', initial: 'bud', states: { bud: {} } })).stdout;
  expect([one.toString('latin1', 1, 4), one.readUInt32BE(16)]).toEqual([
    'PNG',
    2 * /width="(\d+)"/.exec(svg)[1],
  ]);
});

const SHOP = {
  id: 'shop',
  initial: 'cart',
  states: {
    cart: { on: { PAY: 'paid', GIFT: 'packed' } },
    paid: { on: { PACK: 'packed' } },
    packed: { on: { SHIP: 'shipped' } },
    shipped: { type: 'final' },
  },
};

test('the JSON format has a version, every state and every transition', () => {
  const chart = JSON.parse(run('chart', machineFile(SHOP), '--format', 'json').stdout);
  expect(chart).toMatchObject({ version: 1, id: 'shop' });
  expect(chart.states.map(({ id, parent, kind }) => [id, parent, kind])).toEqual([
    ['shop', null, 'compound'],
    ['shop.cart', 'shop', 'atomic'],
    ['shop.paid', 'shop', 'atomic'],
    ['shop.packed', 'shop', 'atomic'],
    ['shop.shipped', 'shop', 'final'],
  ]);
  expect(chart.transitions.map(({ id, source, targets }) => [id, source, targets])).toEqual([
    ['shop.cart:PAY:0', 'shop.cart', ['shop.paid']],
    ['shop.cart:GIFT:0', 'shop.cart', ['shop.packed']],
    ['shop.paid:PACK:0', 'shop.paid', ['shop.packed']],
    ['shop.packed:SHIP:0', 'shop.packed', ['shop.shipped']],
  ]);
});

test('a rule that fails prints its path and fails the check, beside one that holds', () => {
  const [holding, failing] = ['packed', 'paid'].map((gate) => `from cart to shipped only through ${gate}`);
  const file = machineFile(SHOP);
  expect(run('check', file, '--rule', holding).status).toBe(0);
  const { status, stdout } = run('check', file, '--rule', holding, '--rule', failing);
  expect(status).toBe(1);
  expect(stdout.trimEnd().split('\n')).toEqual([
    `Holds: ${holding}`,
    `Fails: ${failing}`,
    '  shop.cart --GIFT--> shop.packed --SHIP--> shop.shipped',
    'shop does not pass.',
  ]);
});

test('a glob checks each machine once, passes over other files, and outlasts one that fails', () => {
  const head = "import { createMachine } from 'xstate';";
  const path = folderWith({
    'a.mjs': `${head} export const one = createMachine({}), same = one, two = createMachine({ entry: 'greet' });`,
    'b.mjs': 'export const rate = 2;',
    'notes.md': '# Not a module',
    'broken.js': 'throw new Error("No database.");',
    '[id].mts': `${head} export default createMachine({ id: 'page' });`,
  });
  const verdicts = (...args) => {
    const { status, stdout } = run('check', ...args, '--json');
    return [status, ...JSON.parse(stdout).map(({ source, ok }) => `${source.split('/').at(-1)} ${ok}`)];
  };
  expect(verdicts(path('*.{mjs,md}'))).toEqual([0, 'a.mjs#one true', 'a.mjs#two true']);
  expect(verdicts(path('*.mjs'), '--strict')).toEqual([1, 'a.mjs#one true', 'a.mjs#two false']);
  expect(verdicts(path('broken.js'), path('[id].mts'))).toEqual([
    2,
    'broken.js false',
    '[id].mts#default true',
  ]);
  expect(run('check', path('b*.mjs'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('None of'),
  });
});

test.each(['chart', 'check', 'testgen'])(
  'the help of %s lists just the machines that are built in',
  (command) => {
    const [, listed] = /machine +(.+?), or a /.exec(
      run(command, '--help').stdout.split('Arguments:')[1].replace(/\s+/g, ' '),
    );
    expect(listed.split(', ')).toEqual([...BUILT_IN_MACHINES.keys()]);
  },
);

const NAME = `<b>"x" & 'y'</b>`;
const TWO_LINES = 'one\ns1 --> s9';
const EVENT = '<script>go()</script>';
const DESCRIPTION = '--> ]]> <i>"said"</i>\nnext';
const exportMarkup = (format) =>
  run(
    'chart',
    machineFile({
      id: 'm',
      initial: NAME,
      states: { [NAME]: { description: DESCRIPTION, on: { [EVENT]: TWO_LINES } }, [TWO_LINES]: {} },
    }),
    '--format',
    format,
  ).stdout;

test('markup, quotes and newlines stay text in Mermaid', () => {
  const text = exportMarkup('mermaid');
  const decoded = (label) => label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
  const labels = [...text.matchAll(/^ *state "([^"<>\n]*)" as s\d/gm)].map(([, label]) => decoded(label));
  expect(labels).toEqual(['m', NAME, expect.stringMatching(/^one.+s1 --> s9$/)]);
  expect(text.match(/\S+ --> .*/g).map(decoded)).toEqual(['[*] --> s1', `s1 --> s2 : ${EVENT}`]);
  expect(text).not.toContain('<');
});

test("a state's loops share one arrow in Mermaid, which would draw only the last", () => {
  const states = { a: { on: { ONE: 'a', GO: 'b', TWO: 'a' } }, b: { on: { THREE: 'b' } } };
  const { stdout } = run('chart', machineFile({ id: 'm', initial: 'a', states }), '--format', 'mermaid');
  expect(stdout.match(/s\d --> .*/g)).toEqual([
    's1 --> s2 : GO',
    's1 --> s1 : ONE<br>TWO',
    's2 --> s2 : THREE',
  ]);
});

describeInBrowser('an XML parser', (visit) => {
  test.each(['svg', 'scxml'])('finds markup, quotes and newlines as text in %s', async (format) => {
    const page = await visit('about:blank');
    const { tags, texts } = await page.evaluate((xml) => {
      const elements = [...new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll('*')];
      return {
        tags: elements.map(({ localName }) => localName),
        texts: elements.flatMap((one) => [one.textContent, ...[...one.attributes].map(({ value }) => value)]),
      };
    }, exportMarkup(format));
    expect(tags[0]).toBe(format);
    expect(tags.filter((tag) => ['parsererror', 'b', 'i', 'script'].includes(tag))).toEqual([]);
    const names = [NAME, TWO_LINES].map((name) => (format === 'scxml' ? `m.${name}` : name));
    expect(texts).toEqual(expect.arrayContaining([...names, EVENT, DESCRIPTION]));
  });
});
