import { resolve } from 'node:path';
import type { AnyStateMachine } from 'xstate';
import { listOf, printable, quote } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { isMachine } from '../../../machines/workbench/anyXState';
import { fieldsOf } from '../../../machines/workbench/describe';
import { BUILT_IN_MACHINES } from './builtInMachines';
import { isFile, loadModule, type Exports } from './loadModule';

export interface LoadedMachine {
  readonly machine: AnyStateMachine;
  /** Its name on the command line, if it is one of ours. */
  readonly builtIn: string | null;
  /** The absolute path of a user's module. */
  readonly file: string | null;
  readonly exportName: string;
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

function pick(path: string, exported: Map<string, unknown>, asked?: string): [string, AnyStateMachine] {
  const problem = (text: string): InputError => new InputError(`${printable(path)}  ${text}`);
  const names = [...exported.keys()];
  const listed = names.length > 0 ? `It exports ${listOf(names, 'and')}.` : 'It exports nothing.';
  const machines = names.filter((name) => isAnyVersion(exported.get(name)));
  const name = asked ?? (machines.includes('default') ? 'default' : machines[0]);
  if (name === undefined) throw problem(`No export is a machine from createMachine(). ${listed}`);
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
  throw problem(`Export ${quote(name)} is not a machine from createMachine().${others}`);
}

/** Takes `FILE[#export]` apart. A file may have a `#` in its name. */
export async function splitSpec(spec: string): Promise<{ path: string; asked: string | undefined }> {
  const parts = (await isFile(spec)) ? null : /^(.+)#([^#/\\]*)$/s.exec(spec);
  return { path: parts?.[1] ?? spec, asked: parts?.[2] === '' ? undefined : parts?.[2] };
}

/** The machine that a command line names: one of ours, or a user's as `FILE[#export]`. */
export async function loadMachine(spec: string): Promise<LoadedMachine> {
  const ours = BUILT_IN_MACHINES.get(spec);
  if (ours) return { machine: await ours(), builtIn: spec, file: null, exportName: `${spec}Machine` };
  const { path, asked } = await splitSpec(spec);
  if (!/[./\\]/.test(path) && !(await isFile(path))) {
    const choices = listOf([...BUILT_IN_MACHINES.keys(), 'a module as FILE[#export]'], 'or');
    throw new InputError(`There is no machine or file ${quote(spec)}. Use ${choices}.`);
  }
  const [exportName, machine] = pick(path, exportsOf(await loadModule(path)), asked);
  return { machine, builtIn: null, file: resolve(path), exportName };
}
