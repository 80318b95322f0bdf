import { listOf, printable, quote } from '../../../machines/building/reader/wording';
import { InputError } from '../../../machines/errors';
import { isMachine } from '../../../machines/workbench/anyXState';
import type { Scripts } from '../../engine/world/supervisors/scriptLibrary';
import { exportsOf, isVersion4 } from '../machines/loadMachine';
import type { Exports } from '../machines/loadModule';

/** A module's machines, by the names that it exports them under. */
export function scriptsIn(path: string, loaded: Exports): Scripts {
  const problem = (text: string): InputError => new InputError(`${printable(path)}  ${text}`);
  const exported = exportsOf(loaded);
  const [outdated] = [...exported].find(([, value]) => isVersion4(value)) ?? [];
  if (outdated !== undefined)
    throw problem(`Export ${quote(outdated)} is an XState 4 machine. XState 5 is needed.`);
  const scripts = [...exported].flatMap(([name, value]) =>
    name !== 'default' && isMachine(value) ? [[name, value] as const] : [],
  );
  if (scripts.length > 0) return Object.fromEntries(scripts);
  const found = exported.size > 0 ? listOf([...exported.keys()], 'and') : 'nothing';
  throw problem(
    `It exports ${found}, and no named machine. Write one as in: export const quest = createMachine(…)`,
  );
}
