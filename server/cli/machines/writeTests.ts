import { mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { dirname, relative, sep } from 'node:path';
import type { AnyStateMachine } from 'xstate';
import { listOf, printable, quote } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { BUILT_IN_MODELS } from '../../../machines/workbench/models';
import { checkModel } from '../../../machines/workbench/testgen/checkModel';
import type { TestModel } from '../../../machines/workbench/testgen/model';
import type { TestOptions } from '../../../machines/workbench/testgen/options';
import { generateSuite, type TestSuite } from '../../../machines/workbench/testgen/suite';
import { FILE_MARK, testFile, type Import } from '../../../machines/workbench/testgen/testFile';
import { scriptModel } from '../scripts/scriptModel';
import type { LoadOptions } from './loadFlags';
import { loadMachine, splitSpec } from './loadMachine';
import { isFile, loadModule } from './loadModule';
import { causeOf, runUserCode } from './userCode';

export interface TestOrder extends TestOptions, LoadOptions {
  readonly out: string;
  readonly model?: string;
}

export const problem = (path: string, text: string): InputError =>
  new InputError(`${printable(path)}  ${text}`);
export const isTypeScript = (path: string): boolean => /\.m?tsx?$/.test(path);

async function loadModel(
  spec: string,
  machine: AnyStateMachine,
  loading: LoadOptions,
): Promise<{ model: TestModel; file: string; name: string }> {
  const { path, asked } = await splitSpec(spec);
  const exported = await loadModule(path, loading);
  const names = Object.keys(exported);
  if (
    asked === undefined &&
    /\.c[jt]s$/.test(path) &&
    !names.includes('model') &&
    !names.includes('default')
  ) {
    return { model: checkModel(exported, machine), file: path, name: 'default' };
  }
  const name =
    asked ??
    ['model', 'default'].find((usual) => names.includes(usual)) ??
    (names.length === 1 ? names[0] : undefined);
  if (name === undefined || !names.includes(name)) {
    const wanted =
      name === undefined
        ? 'Export the model as `model`, or name it as FILE#export.'
        : `There is no export ${quote(name)}.`;
    throw problem(path, `${wanted} It exports ${listOf(names, 'and') || 'nothing'}.`);
  }
  return { model: checkModel(exported[name], machine), file: path, name };
}

/** The samples only: a file in the user's project cannot import the functions of our models. */
function builtInModel(name: string | null): TestModel {
  const model = new Map<string | null, object>(Object.entries(BUILT_IN_MODELS)).get(name);
  return { ...model, observe: undefined, adapter: undefined };
}

export async function importOf(file: string, name: string, out: string): Promise<Import> {
  // TypeScript wants the name of the compiled file, unless a real one of that name would be found instead.
  const compiled = file.replace(/\.(m?)tsx?$/, '.$1js');
  const useCompiled = isTypeScript(out) && !(await isFile(compiled));
  const path = relative(await realpath(dirname(out)), await realpath(file)).replaceAll(sep, '/');
  const from = useCompiled ? path.replace(/\.(m?)tsx?$/, '.$1js') : path;
  return { name, from: from.startsWith('../') ? from : `./${from}` };
}

export async function checkOut(out: string): Promise<void> {
  if (!/\.m?[jt]sx?$/.test(out)) throw problem(out, 'The test file must end in .ts or .js.');
  const present = await readFile(out, 'utf8').catch(() => '');
  if (present.trim() !== '' && !present.includes(FILE_MARK)) {
    throw problem(
      out,
      'This file was not written by testgen, so it is left alone. Delete it, or choose another --out.',
    );
  }
}

/** Generates the tests of the machine that a command line names, and writes their file. */
export async function writeTests(
  spec: string,
  { out, model: modelSpec, setup, loadTimeout, ...options }: TestOrder,
): Promise<TestSuite & { readonly testCount: number }> {
  await checkOut(out);
  const loading = { setup, loadTimeout };
  const { machine, builtIn, file, exportName, factory } = await loadMachine(spec, loading);
  const given = modelSpec === undefined ? null : await loadModel(modelSpec, machine, loading);
  let model = given?.model ?? builtInModel(builtIn);
  // With nothing to hold a walk against but the chart itself, it is written out, and so pins the chart as it is.
  const isWalkLive = options.walks !== undefined && (model.adapter ?? model.invariants) !== undefined;
  const generate = (): TestSuite =>
    runUserCode(spec, () =>
      generateSuite(machine, model, isWalkLive ? { ...options, walks: undefined } : options),
    );
  let suite = generate();
  // A lift's snapshot is long, so it is written into the tests only of a script that reads one.
  if (
    !given &&
    !builtIn &&
    suite.uncovered.some(
      ({ id, reason }) => (reason === 'needs_sample' || reason === 'guard') && id.includes(':lift.'),
    )
  ) {
    model = scriptModel();
    suite = generate();
  }
  if (suite.tests.length === 0) return { ...suite, testCount: 0 };
  const unwritable = (error: unknown): never => {
    throw problem(out, `The file cannot be written: ${causeOf(error)}`);
  };
  await mkdir(dirname(out), { recursive: true }).catch(unwritable);
  const source = testFile(suite, {
    title: machine.config.id ?? (exportName === 'default' ? 'machine' : exportName),
    machine: file === null ? { from: 'hoistway', name: exportName } : await importOf(file, exportName, out),
    factory,
    setup: setup === undefined ? undefined : (await importOf(setup, 'default', out)).from,
    model,
    modelImport: given && (await importOf(given.file, given.name, out)),
    typed: isTypeScript(out),
    walk: isWalkLive ? options : null,
  });
  await writeFile(out, source).catch(unwritable);
  return { ...suite, testCount: suite.tests.length + Number(isWalkLive) };
}
