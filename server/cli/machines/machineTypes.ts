// Reads a machine's types with the TypeScript of the user's project.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type TS from 'typescript';
import type { MachineShapes } from '../../../machines/workbench/testgen/init/draft';
import {
  A_FUNCTION,
  ABSENT,
  placeholder,
  untyped,
  type Shape,
} from '../../../machines/workbench/testgen/init/samples';

const MAX_DEPTH = 8;
/** How many object types are opened for one input, event or output. */
const MAX_OBJECTS = 200;
const SAMPLE_DATE = '2025-01-01T12:00:00Z';
const NOTHING: Shape = { kind: 'union', members: [] };

const exactly = (value: unknown, source?: string): Shape => ({ kind: 'value', value, source });
const membersOf = (type: TS.Type): readonly TS.Type[] => (type.isUnion() ? type.types : [type]);

class TypeReader {
  private objectsLeft = 0;

  constructor(
    private readonly ts: typeof TS,
    private readonly checker: TS.TypeChecker,
  ) {}

  /** Null if the type is not that of a machine, as when `xstate` has no types there. */
  machine(type: TS.Type): MachineShapes | null {
    const [input, event, actor] = ['TInput', 'TEvent', 'TActor'].map((name) => this.argument(type, name));
    if (!input || !event || !actor) return null;
    const events = new Map<string, Shape>();
    for (const member of membersOf(event)) {
      const shape = this.shape(member);
      for (const name of this.names(member, 'type').filter((one) => !one.startsWith('xstate.'))) {
        if (shape.kind !== 'object') continue;
        const fields = new Map([['type', NOTHING], ...shape.fields]).set('type', exactly(name));
        events.set(name, {
          kind: 'union',
          members: [events.get(name) ?? NOTHING, { kind: 'object', fields }],
        });
      }
    }
    const outputs = membersOf(actor).flatMap((member) => {
      const output = this.outputOf(this.field(member, 'logic'));
      return output ? this.names(member, 'src').map((src) => [src, this.shape(output)] as const) : [];
    });
    const hasAnyEvent = this.field(event, 'type') === this.checker.getStringType();
    return { input: this.shape(input), events: hasAnyEvent ? undefined : events, outputs: new Map(outputs) };
  }

  private argument(type: TS.Type, name: string): TS.Type | undefined {
    const parameters = (type as Partial<TS.TypeReference>).target?.typeParameters ?? [];
    const index = parameters.findIndex(({ symbol }) => symbol.name === name);
    return index < 0 ? undefined : this.checker.getTypeArguments(type as TS.TypeReference)[index];
  }

  private field(type: TS.Type | undefined, name: string): TS.Type | undefined {
    const symbol = type?.getProperty(name);
    return symbol && this.checker.getTypeOfSymbol(symbol);
  }

  private names(type: TS.Type, field: string): string[] {
    const names = this.field(type, field);
    return names ? membersOf(names).flatMap((one) => (one.isStringLiteral() ? one.value : [])) : [];
  }

  private outputOf(logic: TS.Type | undefined): TS.Type | undefined {
    const snapshot = this.field(logic, 'getInitialSnapshot')?.getCallSignatures()[0]?.getReturnType();
    const done = snapshot && membersOf(snapshot).find((one) => this.names(one, 'status').includes('done'));
    return this.field(done, 'output');
  }

  private shape(type: TS.Type, ancestors: readonly TS.Type[] = []): Shape {
    const { checker } = this;
    const { TypeFlags } = this.ts;
    if (ancestors.length === 0) this.objectsLeft = MAX_OBJECTS;
    const is = (flags: TS.TypeFlags): boolean => (type.flags & flags) !== 0;
    if (is(TypeFlags.Any | TypeFlags.Unknown)) return untyped(ancestors.length);
    if (is(TypeFlags.Never)) return NOTHING;
    if (is(TypeFlags.Undefined | TypeFlags.Void)) return exactly(undefined);
    if (is(TypeFlags.Null)) return exactly(null);
    if (type.isUnion()) return this.union(type.types, ancestors);
    if (is(TypeFlags.BooleanLiteral)) return exactly(checker.typeToString(type) === 'true');
    if (type.isStringLiteral() || type.isNumberLiteral()) {
      // An enum may not be exported, so its member is written as its value.
      const member = is(TypeFlags.EnumLiteral) && { isCast: true, note: checker.typeToString(type) };
      return { kind: 'value', value: type.value, ...member };
    }
    if (is(TypeFlags.String)) return { kind: 'string' };
    if (is(TypeFlags.Number)) return { kind: 'number' };
    if (is(TypeFlags.BigInt)) return exactly(1n);
    if (is(TypeFlags.TemplateLiteral)) return exactly((type as TS.TemplateLiteralType).texts.join('1'));
    const brand =
      type.isIntersection() && type.types.find(({ flags }) => flags & (TypeFlags.String | TypeFlags.Number));
    if (brand) return placeholder(checker.typeToString(type), brand.flags & TypeFlags.String ? 'text' : 1);
    if (ancestors.includes(type)) return NOTHING;
    if (
      !is(TypeFlags.Object | TypeFlags.Intersection) ||
      ancestors.length >= MAX_DEPTH ||
      this.objectsLeft-- <= 0
    )
      return placeholder(checker.typeToString(type));
    return this.object(type, [...ancestors, type]);
  }

  /** The first sample should be the fullest, so `true` precedes `false`, and null and undefined come last. */
  private union(types: readonly TS.Type[], ancestors: readonly TS.Type[]): Shape {
    const members = types.map((type) => this.shape(type, ancestors));
    const rank = (one: Shape): number =>
      one.kind === 'value' ? ([false, null, undefined] as unknown[]).indexOf(one.value) : -1;
    // XState writes an unknown input as `{} | null | undefined`.
    return (
      members.find(({ kind }) => kind === 'untyped') ?? {
        kind: 'union',
        members: members.sort((a, b) => rank(a) - rank(b)),
      }
    );
  }

  private object(type: TS.Type, ancestors: readonly TS.Type[]): Shape {
    const { checker } = this;
    const { SymbolFlags, TypeFlags } = this.ts;
    const held = (): Shape[] =>
      checker.getTypeArguments(type as TS.TypeReference).map((one) => this.shape(one, ancestors));
    if (checker.isTupleType(type)) return { kind: 'tuple', items: held() };
    if (checker.isArrayType(type)) return { kind: 'list', item: held()[0] ?? NOTHING };
    if (type.getCallSignatures().length + type.getConstructSignatures().length > 0) return A_FUNCTION;
    const symbol = type.getSymbol();
    const name = type.getProperties().some(({ flags }) => flags & SymbolFlags.Method)
      ? symbol?.name
      : undefined;
    if (name === 'Date') return exactly(new Date(SAMPLE_DATE), `new Date('${SAMPLE_DATE}')`);
    if (name === 'Set' || name === 'ReadonlySet') return { kind: 'set', item: held()[0] ?? NOTHING };
    if (name === 'Map' || name === 'ReadonlyMap') {
      const [key = NOTHING, item = NOTHING] = held();
      return { kind: 'map', key, item };
    }
    if (symbol?.name === 'Error') return exactly(new Error('failed'));
    if (type.getProperty('getSnapshot')) return placeholder('an actor ref');
    // A built-in class, such as HTMLElement, is declared as an interface with a variable of the same name.
    if (symbol && symbol.flags & (SymbolFlags.Class | (name === undefined ? 0 : SymbolFlags.Variable)))
      return placeholder(`an instance of ${symbol.name}`);

    const fields = new Map<string, Shape>();
    for (const property of type.getProperties()) {
      if (String(property.escapedName).startsWith('__@')) return placeholder(checker.typeToString(type));
      const declared = checker.getTypeOfSymbol(property);
      const given = membersOf(declared).filter(({ flags }) => !(flags & TypeFlags.Undefined));
      fields.set(
        property.name,
        property.flags & SymbolFlags.Optional
          ? { kind: 'union', members: [this.union(given, ancestors), exactly(ABSENT)] }
          : this.shape(declared, ancestors),
      );
    }
    if (fields.size > 0) return { kind: 'object', fields };
    const item = type.getStringIndexType() ?? type.getNumberIndexType();
    if (!item) return untyped(ancestors.length - 1);
    const entry: Shape = { kind: 'union', members: [this.shape(item, ancestors), exactly(ABSENT)] };
    return { kind: 'object', fields: new Map([[type.getStringIndexType() ? 'key' : '1', entry]]) };
  }
}

function compilerOf(file: string): typeof TS | null {
  try {
    const ts = createRequire(file)('typescript') as Partial<typeof TS>;
    return ts.createProgram && ts.ModuleResolutionKind?.Bundler ? (ts as typeof TS) : null;
  } catch {
    return null;
  }
}

function optionsFor(ts: typeof TS, file: string): TS.CompilerOptions {
  const config = ts.findConfigFile(dirname(file), (path) => ts.sys.fileExists(path));
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => undefined };
  const parse = (path: string): TS.ParsedCommandLine | undefined =>
    ts.getParsedCommandLineOfConfigFile(path, {}, host);
  const root = config === undefined ? undefined : parse(config);
  // In a Vite project, the tsconfig.json only refers to those that hold the options.
  const owner = root?.projectReferences
    ?.map((reference) => parse(ts.resolveProjectReferencePath(reference)))
    .find((one) => one?.fileNames.includes(file.replaceAll('\\', '/')));
  return {
    ...(owner ?? root)?.options,
    ...{ allowJs: true, strict: true, strictNullChecks: true, target: ts.ScriptTarget.ESNext },
    ...{ module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler },
  };
}

/** The shapes of the machine that `file` exports, or why its types cannot be read. */
export function machineShapes(file: string, text: string, exportName: string): MachineShapes | string {
  if (/\.[cm]?jsx?$/.test(file) && !text.includes('@type')) return 'The machine is untyped JavaScript';
  const ts = compilerOf(file);
  if (!ts) return 'The project has no TypeScript 5 or 6 to read types with';
  const program = ts.createProgram([file], optionsFor(ts, file));
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(file);
  const module = source && checker.getSymbolAtLocation(source);
  const exported = module && checker.getExportsOfModule(module).find(({ name }) => name === exportName);
  const type = exported && checker.getTypeOfSymbol(exported);
  const made = type?.getCallSignatures()[0]?.getReturnType() ?? type;
  return (
    (made && new TypeReader(ts, checker).machine(made)) ?? "TypeScript does not find the machine's types"
  );
}
