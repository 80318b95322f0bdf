import { banks } from './banks';
import { directing } from './directing';
import { hostEvents } from './hostEvents';
import { riders } from './riders';
import { scripts } from './scripts';
import { unreadLinks } from './unreadLinks';

/**
 * What a run adds to the plain presses, toggles and adoptions. A part is a function of the run, and returns any of:
 *
 * - `lifts` for the building, `riders` and `scripts` as the server's settings, and `peers()` to connect.
 * - `act()`, one thing that a user does, and `faults`.
 * - `watch(world, process)` at each start, before any deadline fires, and `started(authority, process)` after.
 * - `applied(command, subject)` for each accepted command. It may return what to note once that is stored.
 * - `afterTurn()` and `atEnd()`, its oracles. `calm()` ends its faults, and `release(give)` frees its lifts.
 * - `mustHappen`, the notes without which its oracles prove little.
 */
export const PARTS = [banks, riders, unreadLinks, hostEvents, directing, scripts];
