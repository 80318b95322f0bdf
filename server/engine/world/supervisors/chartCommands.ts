import { isRecord } from '../../../../machines/building/reader/scalars';
import { commandSchema, subjectNamed, type Command } from '../../../../machines/protocol/command';
import type { LiftInfo } from '../../../../machines/protocol/lift';
import type { ScriptOrder } from '../../../../machines/protocol/record';
import { refuse, type Result } from '../../../../machines/protocol/result';
import { NOT_FOR_SCRIPTS } from '../../../../machines/service/vocabulary';
import { parse } from '../../parse';

const MAX_RELEASES = 64;

/** What a chart has emitted, as a whole command. It names the chart's own lift and bucket unless it says otherwise. */
export function readCommand(given: unknown, { id: lift, bucket }: LiftInfo): Result<{ value: Command }> {
  const fields = isRecord(given) ? given : {};
  const defaults = fields.bank !== undefined ? { bucket } : fields.compartment !== undefined ? {} : { lift };
  const verb = NOT_FOR_SCRIPTS.find((one) => one === fields.do);
  if (verb)
    return refuse('forbidden', `A script may direct lifts, banks and boxes, but may not give "${verb}".`);
  return parse(commandSchema, {
    ...defaults,
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
  });
}

/** The command that ends a hold, and whether this one begins that hold or ends it. */
function holdOf(command: Command): [release: Command, isHeld: boolean] | null {
  switch (command.do) {
    case 'holdDoors':
    case 'obstruct':
      return [{ do: command.do, lift: command.lift, value: false }, command.value];
    case 'stop':
    case 'pause':
    case 'resume':
      return [{ do: 'resume', lift: command.lift }, command.do !== 'resume'];
    default:
      return null;
  }
}

/** Keeps count of what a script holds by command, so that its lifts can go on if it fails. */
export function releasesAfter(releases: ScriptOrder['releases'], command: Command): ScriptOrder['releases'] {
  const hold = holdOf(command);
  if (!hold) return releases;
  const [release, isHeld] = hold;
  const others = releases.filter((one) => one.do !== release.do || one.lift !== subjectNamed(release)?.id);
  return isHeld ? [...others, release].slice(-MAX_RELEASES) : others;
}
