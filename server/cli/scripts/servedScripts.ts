import type { Building } from '../../../machines/building/building';
import { ScriptLibrary, type Scripts } from '../../engine/world/supervisors/scriptLibrary';
import { withDemoScripts } from './demoScripts';
import { ScriptsFile } from './scriptsFile';
import { watchScripts } from './watchScripts';

interface ServedScripts {
  readonly scriptsFor: (building: Building) => Scripts;
  /** Keeps a server's library up to date with the file. Returns the way to stop. */
  readonly follow: (library: ScriptLibrary) => () => void;
}

/** The scripts of `serve`, from its `--scripts` file if it has one. */
export async function servedScripts(path: string | undefined): Promise<ServedScripts> {
  const file = path === undefined ? null : new ScriptsFile(path);
  const first = (await file?.load({ isServing: false })) ?? {};
  let served: Building;
  return {
    scriptsFor: (building) => withDemoScripts(first, (served = building)),
    follow(library) {
      function use(given: Scripts): void {
        const scripts = withDemoScripts(given, served);
        new ScriptLibrary(scripts).checkBuilding(served);
        library.replace(scripts);
      }
      return file ? watchScripts(file, use, console.error) : () => undefined;
    },
  };
}
