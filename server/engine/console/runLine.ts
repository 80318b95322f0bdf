import { mayRun, type Change } from '../../../machines/protocol/console/commands';
import { help } from '../../../machines/protocol/console/help';
import { parseLine } from '../../../machines/protocol/console/parseLine';
import type { AdoptionAnswer } from '../../../machines/building/adoption';
import { listOf, quote } from '../../../machines/building/reader/wording';
import type { Command } from '../../../machines/protocol/command';
import { may, MAY_OPERATE, type Identity } from '../../../machines/protocol/identity';
import type { ExecRequest } from '../../../machines/protocol/messages';
import type { ConsoleResult } from '../../../machines/protocol/reports';
import { refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import type { Authority } from '../authority';
import { unknownEntity } from '../world/admission';
import type { World } from '../world/world';
import { listLifts } from './listLifts';
import { checkProfileName, withEntityNamed, withFloorNamed, withMend } from './names';

export interface Asker {
  readonly identity: Identity;
  /** Counts a line that changes nothing against a limit. Changes meet the authority's. */
  readonly checkRate: () => Refusal | null;
}

/** A grant does not let a player reach into another bucket, or learn what is there. */
function checkBucket(world: World, identity: Identity, command: Command): Refusal | null {
  if (!isConfined(identity)) return null;
  const own = world.players.get(identity.id)?.bucket;
  if (command.do === 'retune')
    return refuse('forbidden', 'A player may not retune: all buckets share a profile.');
  if (command.do === 'adopt') {
    return (command.definition.bucket ?? 0) === own
      ? null
      : refuse('forbidden', 'A player may adopt only in its own bucket.');
  }
  const subject = world.subjectOf(identity, command);
  return subject && subject.info.bucket === own ? null : unknownEntity(command);
}

export const isConfined = (identity: Identity): boolean =>
  identity.role === 'player' && !may(identity, MAY_OPERATE);

function prepare(world: World, identity: Identity, { command, atPlayer }: Change): [Command, Refusal | null] {
  if (command.do === 'retune')
    return [command, checkBucket(world, identity, command) ?? checkProfileName(world, command.profile)];
  if (atPlayer === undefined || command.do !== 'adopt') {
    // A player who is nowhere has no bucket to look in.
    const bucket = isConfined(identity) ? (world.players.get(identity.id)?.bucket ?? NaN) : undefined;
    const [named, refusal] = withEntityNamed(world, command, bucket);
    return [named, refusal ?? checkBucket(world, identity, named)];
  }
  const player = world.players.get(atPlayer);
  if (!player || (isConfined(identity) && player.bucket !== world.players.get(identity.id)?.bucket))
    return [command, refuse('invalid', `There is no player ${quote(atPlayer)}.`)];
  const { position, bucket } = player;
  return [{ ...command, definition: { ...command.definition, position, bucket } }, null];
}

function describe(result: { ok: true } & Partial<AdoptionAnswer>): ConsoleResult {
  const { id, kept } = result;
  if (kept)
    return { ...result, lines: [`Already adopted as ${id}, which keeps its ${listOf(kept, 'and')}.`] };
  return { ...result, lines: [id === undefined ? 'Done.' : `Adopted as ${id}`] };
}

function runChange(
  authority: Authority,
  { identity, checkRate }: Asker,
  id: ExecRequest['id'],
  change: Change,
  respond: (result: ConsoleResult) => void,
): void {
  const { world } = authority;
  const [given, refusal] = prepare(world, identity, change);
  const read: Result<{ command: Command }> =
    change.floorName === undefined
      ? { ok: true, command: given }
      : (refusal ?? withFloorNamed(world, identity, given, change.floorName));
  if (!read.ok) {
    // Without its floor there is no command to audit, as with a line that does not parse.
    respond(checkRate() ?? withMend(world, identity, given, read));
    return;
  }
  const { command } = read;
  // A refusal goes through the authority too, so that a retry gets the first answer whatever has changed since.
  authority.request({ ...identity, granted: true }, { id, command, refusal }, (result) =>
    respond(result.ok ? describe(result) : withMend(world, identity, command, result)),
  );
}

export function runLine(
  authority: Authority,
  { identity, checkRate }: Asker,
  { id, line }: ExecRequest,
  respond: (result: ConsoleResult) => void,
): void {
  const parsed = parseLine(line);
  if (!parsed.ok) {
    respond(checkRate() ?? parsed);
    return;
  }
  const {
    action,
    command: { name, permission },
  } = parsed;
  if (!mayRun(identity, parsed.command)) {
    respond(
      checkRate() ??
        refuse('forbidden', `${name} needs the permission ${permission}, or a grant of its own.`),
    );
  } else if (action.kind === 'change') {
    runChange(authority, { identity, checkRate }, id, action, respond);
  } else if (action.kind === 'list') {
    respond(
      checkRate() ?? {
        ok: true,
        ...listLifts(authority.world, identity, action.bucket, authority.present()),
      },
    );
  } else {
    respond(
      checkRate() ??
        (action.kind === 'help'
          ? help(action.topic, identity)
          : { ok: true, lines: [], local: action.local }),
    );
  }
}
