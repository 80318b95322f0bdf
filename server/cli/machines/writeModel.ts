import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { counted, printable } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { draftModel } from '../../../machines/workbench/testgen/init/draft';
import { modelFile } from '../../../machines/workbench/testgen/init/modelFile';
import type { LoadOptions } from './loadFlags';
import { loadMachine } from './loadMachine';
import { machineShapes } from './machineTypes';
import { causeOf, runUserCode } from './userCode';
import { checkOut, importOf, isTypeScript, problem } from './writeTests';

export interface WrittenModel {
  readonly file: string;
  /** Whether the samples come from the machine's types. */
  readonly typed: boolean;
  readonly todos: number;
  /** What to tell the user. */
  readonly message: string;
}

/** Writes a first model for the machine that a command line names. `out` is where its tests will go. */
export async function writeModel(
  spec: string,
  path: string,
  { out, setup, loadTimeout }: LoadOptions & { readonly out?: string },
): Promise<WrittenModel> {
  if (!/\.m?[jt]s$/.test(path)) throw problem(path, 'The model must end in .ts or .js.');
  if (await lstat(path).catch(() => null))
    throw problem(
      path,
      'This file exists, so it is left alone. Use it with --model, or choose another --init.',
    );
  if (out !== undefined) {
    if (resolve(out) === resolve(path)) throw problem(path, '--init and --out must be different files.');
    await checkOut(out);
  }
  const { machine, file, exportName, factory } = await loadMachine(spec, { setup, loadTimeout });
  if (file === null)
    throw new InputError(`${spec} has a built-in model. --init is for a machine of your own.`);

  const text = await readFile(file, 'utf8');
  const shapes = machineShapes(file, text, exportName);
  const typed = typeof shapes !== 'string';
  const draft = runUserCode(spec, () =>
    draftModel(machine, typed ? shapes : {}, text, isTypeScript(path) ? 'ts' : 'js'),
  );
  const unwritable = (error: unknown): never => {
    throw problem(path, `The file cannot be written: ${causeOf(error)}`);
  };
  await mkdir(dirname(path), { recursive: true }).catch(unwritable);
  const source = modelFile(machine, draft, {
    machine: await importOf(file, exportName, path),
    factory,
    typed: isTypeScript(path),
  });
  await writeFile(path, source, { flag: 'wx' }).catch(unwritable);

  const todos = source.split('/* TODO').length - 1;
  const lines = [
    `Wrote a model to ${path}${todos > 0 ? `, with ${counted(todos, 'value')} marked TODO` : ''}.`,
    ...(typed ? [] : [`${shapes}, so the samples are guessed from what the machine reads.`]),
    ...(out === undefined ? [`Generate the tests with --model ${path} --out FILE.`] : []),
  ];
  return { file: path, typed, todos, message: lines.map(printable).join('\n') };
}
