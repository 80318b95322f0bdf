import { glob, isDynamicPattern } from 'tinyglobby';
import type { AnyStateMachine } from 'xstate';
import { quote } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { isMachine } from '../../../machines/workbench/anyXState';
import { BUILT_IN_MACHINES } from './builtInMachines';
import type { LoadOptions } from './loadFlags';
import { exportsOf, isVersion4, loadMachine, splitSpec } from './loadMachine';
import { isFile, loadModule } from './loadModule';

const MAX_FILES = 1000;
const MODULE = /(?<!\.d)\.[cm]?[jt]sx?$/;

/** A file's name may look like a pattern, as `[id].ts` does. */
export async function isGlob(spec: string): Promise<boolean> {
  const { path } = await splitSpec(spec);
  return isDynamicPattern(path) && !(await isFile(path));
}

/** The modules that a pattern matches. Any other argument stands for itself. */
export async function expand(spec: string): Promise<string[]> {
  if (!(await isGlob(spec))) return [spec];
  const files = (await glob(spec, { ignore: '**/node_modules/**' })).filter((file) => MODULE.test(file));
  if (files.length === 0) throw new InputError(`No JavaScript or TypeScript file matches ${quote(spec)}.`);
  if (files.length > MAX_FILES)
    throw new InputError(`${quote(spec)} matches ${files.length} files. The limit is ${MAX_FILES}.`);
  return files.sort();
}

/** Every machine that a file exports, or the one that is named, by what names it on a command line. */
export async function machinesIn(
  spec: string,
  options: LoadOptions,
): Promise<[source: string, machine: AnyStateMachine][]> {
  if (BUILT_IN_MACHINES.has(spec) || !(await isFile(spec)))
    return [[spec, (await loadMachine(spec, options)).machine]];
  const found: [string, AnyStateMachine][] = [];
  for (const [name, value] of exportsOf(await loadModule(spec, options))) {
    const source = `${spec}#${name}`;
    if (isMachine(value)) found.push([source, value]);
    else if (isVersion4(value))
      throw new InputError(`${source}  This is an XState 4 machine. XState 5 is needed.`);
  }
  return found;
}
