import { resolve } from 'node:path';
import type { AnyStateMachine } from 'xstate';
import { listOf, printable, quote } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { isMachine } from '../../../machines/workbench/anyXState';
import { fieldsOf } from '../../../machines/workbench/describe';
import { BUILT_IN_MACHINES } from './builtInMachines';
import type { LoadOptions } from './loadFlags';
import { isFile, loadModule, noSuchFile, whileLoading, type Exports } from './loadModule';

export interface LoadedMachine {
  readonly machine: AnyStateMachine;
  /** Its name on the command line, if it is one of ours. */
  readonly builtIn: string | null;
  /** The absolute path of a user's module. */
  readonly file: string | null;
  readonly exportName: string;
  /** Set if the export is a function that makes the machine. */
  readonly factory?: 'sync' | 'async';
}

export const isVersion4 = (value: unknown): boolean =>
  fieldsOf(value).__xstatenode === true && !isMachine(value);
const isAnyVersion = (value: unknown): boolean => isMachine(value) || isVersion4(value);

/** CommonJS exports arrive as they are, or gathered under `default`. */
export function exportsOf(loaded: Exports): Map<string, unknown> {
  if (isAnyVersion(loaded)) return new Map([['default', loaded]]);
  const gathered = Object.entries(isAnyVersion(loaded.default) ? {} : fieldsOf(loaded.default));
  const entries = new Map(Object.entries(loaded).filter(([name]) => name !== 'module.exports'));
  for (const [name, value] of gathered) if (isAnyVersion(value)) entries.set(name, value);
  return entries;
}

function exportList(exported: Map<string, unknown>): string {
  return exported.size > 0 ? `It exports ${listOf([...exported.keys()], 'and')}.` : 'It exports nothing.';
}

function pick(path: string, exported: Map<string, unknown>, asked?: string): [string, AnyStateMachine] {
  const problem = (text: string): InputError => new InputError(`${printable(path)}  ${text}`);
  const names = [...exported.keys()];
  const listed = exportList(exported);
  const functions = (asked === undefined ? names : [asked]).filter(
    (name) => typeof exported.get(name) === 'function',
  );
  const likely = functions.find((name) => /machine/i.test(name)) ?? functions[0];
  const call =
    likely === undefined
      ? ''
      : ` If a function makes it, call that, as in ${printable(`"${path}#${likely}()"`)}.`;
  const machines = names.filter((name) => isAnyVersion(exported.get(name)));
  const name = asked ?? (machines.includes('default') ? 'default' : machines[0]);
  if (name === undefined) throw problem(`No export is a machine from createMachine(). ${listed}${call}`);
  if (
    asked === undefined &&
    name !== 'default' &&
    new Set(machines.map((key) => exported.get(key))).size > 1
  ) {
    const example = printable(`${path}#${name}`);
    throw problem(`It exports the machines ${listOf(machines, 'and')}. Name one, as in ${example}.`);
  }
  if (!exported.has(name)) throw problem(`There is no export ${quote(name)}. ${listed}`);
  const machine = exported.get(name);
  if (isVersion4(machine)) throw problem(`Export ${quote(name)} is an XState 4 machine. XState 5 is needed.`);
  if (isMachine(machine)) return [name, machine];
  const others = machines.length > 0 ? ` Use ${listOf(machines, 'or')}.` : '';
  throw problem(`Export ${quote(name)} is not a machine from createMachine().${others}${call}`);
}

async function callFactory(
  path: string,
  loaded: Exports,
  name: string,
  options: LoadOptions,
): Promise<Pick<LoadedMachine, 'machine' | 'factory'>> {
  const problem = (text: string): InputError => new InputError(`${printable(path)}  ${text}`);
  const exported = exportsOf(loaded);
  // CommonJS exports may be gathered under `default`.
  const make = exported.get(name) ?? fieldsOf(loaded.default)[name];
  if (make === undefined) throw problem(`There is no export ${quote(name)}. ${exportList(exported)}`);
  if (typeof make !== 'function') throw problem(`Export ${quote(name)} is not a function. Leave out the ().`);
  const what = printable(`${name}()`);
  const [made, machine] = await whileLoading({ path, what }, options, async () => {
    const result = (make as () => unknown)();
    return [result, await result];
  });
  if (isMachine(machine)) return { machine, factory: made === machine ? 'sync' : 'async' };
  if (isVersion4(machine)) throw problem(`${what} returns an XState 4 machine. XState 5 is needed.`);
  throw problem(`${what} does not return a machine from createMachine().`);
}

/** Takes `FILE[#export]` apart. A file may have a `#` in its name. */
export async function splitSpec(spec: string): Promise<{ path: string; asked: string | undefined }> {
  const parts = (await isFile(spec)) ? null : /^(.+)#([^#/\\]*)$/s.exec(spec);
  return { path: parts?.[1] ?? spec, asked: parts?.[2] === '' ? undefined : parts?.[2] };
}

/** Refuses a name that is neither one of our machines nor a file. */
export async function checkExists(spec: string): Promise<void> {
  const { path } = await splitSpec(spec);
  if (BUILT_IN_MACHINES.has(spec) || (await isFile(path))) return;
  if (/[./\\]/.test(path)) throw noSuchFile(path);
  const choices = listOf([...BUILT_IN_MACHINES.keys(), 'a module as FILE[#export]'], 'or');
  throw new InputError(`There is no machine or file ${quote(spec)}. Use ${choices}.`);
}

/** The machine that a command line names: one of ours, or a user's as `FILE[#export]` or `FILE#factory()`. */
export async function loadMachine(spec: string, options: LoadOptions = {}): Promise<LoadedMachine> {
  const ours = BUILT_IN_MACHINES.get(spec);
  if (ours) return { machine: await ours(), builtIn: spec, file: null, exportName: `${spec}Machine` };
  await checkExists(spec);
  const { path, asked } = await splitSpec(spec);
  const [, factory, given = ''] = /^([^(]+)\((.*)\)$/s.exec(asked ?? '') ?? [];
  if (given.trim() !== '') {
    throw new InputError(
      `${printable(spec)}  A factory is called without arguments. Export the machine from a file that passes them.`,
    );
  }
  const loaded = await loadModule(path, options);
  if (factory !== undefined) {
    const made = await callFactory(path, loaded, factory, options);
    return { ...made, builtIn: null, file: resolve(path), exportName: factory };
  }
  const [exportName, machine] = pick(path, exportsOf(loaded), asked);
  return { machine, builtIn: null, file: resolve(path), exportName };
}
