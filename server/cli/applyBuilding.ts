import { setTimeout as pause } from 'node:timers/promises';
import type { Building } from '../../machines/building/building';
import { changesBetween, entriesOf, liftsReached } from '../../machines/building/changes/entries';
import { overlay } from '../../machines/building/changes/overlay';
import { linesOf } from '../../machines/building/changes/wording';
import { listOf } from '../../machines/building/reader/wording';
import { outcomeSchema } from '../../machines/protocol/changes';
import { reportSchemas } from '../../machines/protocol/reports';
import { OK, refuse, type Result } from '../../machines/protocol/result';
import { askOnce, fetchBuilding, type Remote } from './askServer';

const POLL_MS = 500;

interface Options {
  readonly dryRun: boolean;
  readonly prune: boolean;
  readonly say: (line: string) => void;
}

/** The server ends every wait within its own limit. */
async function endOf(remote: Remote, set: string): Promise<Result> {
  const unanswered = `The server did not say what became of set ${set}.`;
  for (;;) {
    const report = await askOnce(remote, 'report', { name: 'changes' }, reportSchemas.changes, unanswered);
    if (!report.ok) return report;
    const found = report.sets.find(({ id }) => id === set);
    if (!found) return refuse('unavailable', unanswered);
    if (found.state === 'applied') return OK;
    if (found.state !== 'waiting') return refuse('conflict', found.message ?? `Set ${set} was withdrawn.`);
    await pause(POLL_MS);
  }
}

export async function applyBuilding(
  remote: Remote,
  file: Building,
  { dryRun, prune, say }: Options,
): Promise<Result> {
  const running = await fetchBuilding(remote);
  if (!running.ok) return running;
  const { building, kept, notes } = prune
    ? { building: file, kept: [], notes: [] }
    : overlay(running.building, file);
  const changes = changesBetween(entriesOf(running.building), entriesOf(building));
  const outcome = await askOnce(
    remote,
    'request',
    { command: { do: 'apply', changes, dryRun } },
    outcomeSchema,
    'No answer came, so the changes may or may not have applied. A large set may be over maxOperatorMessageBytes.',
  );
  if (!outcome.ok) return outcome;
  [...notes, ...linesOf(outcome)].forEach(say);
  const reached = liftsReached(outcome, building.lifts);
  if (reached.length > 0) say(`Lifts reached: ${reached.join(', ')}.`);
  if (kept.length > 0) say(`Not in the file, and kept: ${listOf(kept, 'and')}.`);
  const moving = listOf(outcome.waitsFor, 'and');
  if (outcome.differences.length === 0) say('Nothing to change.');
  else if (dryRun)
    say(
      `Dry run: nothing was changed.${outcome.waitsFor.length > 0 ? ` It would wait for ${moving} to stop.` : ''}`,
    );
  else {
    if (outcome.set !== undefined) {
      say(`Waiting for ${moving} to stop, as set ${outcome.set}. It waits on the server, even if you leave.`);
      const end = await endOf(remote, outcome.set);
      if (!end.ok) return end;
    }
    say('Applied.');
  }
  return OK;
}
