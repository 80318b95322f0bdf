// What we support for good. Adding a line is a promise, and removing one breaks somebody's program.
// After a deliberate addition: npx vitest run test/package --update
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { createProgram } from '../../server/cli/program';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.entries(exports)
  .filter(([, target]) => target.types)
  .map(([path, { types }]) => ({ name: `hoistway${path.slice(1)}`, types }));

const compiled = ts.createProgram(
  entries.map(({ types }) => types),
  { module: ts.ModuleKind.NodeNext, lib: ['lib.es2022.d.ts'], types: [], strict: true },
);
const checker = compiled.getTypeChecker();

// The keys of a Record have no declaration. Nor have those of a tuple, which are left out.
const isOurs = ({ name, declarations = [] }) =>
  (declarations.length === 0 && name !== 'length' && isNaN(name)) ||
  declarations.some((node) => !node.getSourceFile().fileName.includes('/node_modules/'));

/** The fields and methods of an object type, or the strings of a union. */
function membersOf(symbol) {
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const names = (type.isUnion() ? type.types : [type]).flatMap((part) =>
    part.isStringLiteral()
      ? [`'${part.value}'`]
      : checker
          .getPropertiesOfType(part)
          .filter(isOurs)
          .map(({ name, flags }) => (flags & ts.SymbolFlags.Optional ? `${name}?` : name)),
  );
  return [...new Set(names)].filter((name) => !name.startsWith('#')).sort();
}

function declaredBy({ types }) {
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(compiled.getSourceFile(types)))
    .map((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const isValue =
        Boolean(symbol.flags & ts.SymbolFlags.Value) &&
        !exported.declarations.some(ts.isTypeOnlyImportOrExportDeclaration);
      return {
        name: exported.name,
        isValue,
        members: symbol.flags & ts.SymbolFlags.Type ? membersOf(symbol) : [],
      };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

test('the entries, their exports and the members of their types are the pinned ones', async () => {
  const lines = entries.flatMap((entry) => [
    entry.name,
    ...declaredBy(entry).map(
      ({ name, isValue, members }) =>
        `  ${isValue ? '' : 'type '}${name}${members.length > 0 ? `: ${members.join(' ')}` : ''}`,
    ),
  ]);
  const files = Object.keys(exports).filter((path) => !exports[path].types);
  await expect([...lines, ...files, ''].join('\n')).toMatchFileSnapshot('exports.txt');
});

test.each(entries)('$name loads in Node, and exports just the values that it declares', async (entry) => {
  const values = declaredBy(entry).filter(({ isValue }) => isValue);
  expect(Object.keys(await import(entry.name)).sort()).toEqual(values.map(({ name }) => name));
});

test('the commands, their arguments and their flags are the pinned ones', async () => {
  const lines = createProgram().commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(
      ({ flags, argChoices }) => `  ${flags}${argChoices ? `: ${argChoices.join(' ')}` : ''}`,
    ),
  ]);
  await expect([...lines, ''].join('\n')).toMatchFileSnapshot('commands.txt');
});
