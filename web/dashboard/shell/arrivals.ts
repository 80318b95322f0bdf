import type { Clock } from '../../../machines/clock';
import type { LiftSnapshot } from '../../../machines/protocol/lift';
import type { Client } from '../../client/api';
import { floorName } from '../words';

/** With more lifts than this, only the chosen one is announced. */
const MAX_LIFTS_ALL_ANNOUNCED = 12;
const MAX_NAMED = 3;
/** About the time that it takes to speak an announcement. */
const QUIET_MS = 4000;

/** Puts arrivals into words, no faster than they can be listened to. Returns the function that stops it. */
export function announceArrivals(
  client: Pick<Client, 'lifts' | 'on'>,
  clock: Clock,
  chosenId: () => string | undefined,
  say: (words: string) => void,
): () => void {
  const phases = new Map(client.lifts.all().map(({ id, phase }) => [id, phase]));
  const unsaid = new Map<string, string>();
  let cancelQuiet: (() => void) | undefined;

  function speak(): void {
    cancelQuiet = undefined;
    if (unsaid.size === 0) return;
    const chosenFirst = [...unsaid].sort(([a], [b]) => Number(b === chosenId()) - Number(a === chosenId()));
    const sentences = chosenFirst.slice(0, MAX_NAMED).map(([, sentence]) => sentence);
    if (unsaid.size > MAX_NAMED) sentences.push(`${unsaid.size - MAX_NAMED} more arrived.`);
    unsaid.clear();
    say(sentences.join(' '));
    cancelQuiet = clock.after(QUIET_MS, speak);
  }

  function note(lift: LiftSnapshot): void {
    const arrived = (phases.get(lift.id) ?? 'idle') !== 'idle' && lift.phase === 'idle';
    phases.set(lift.id, lift.phase);
    if (!arrived || (phases.size > MAX_LIFTS_ALL_ANNOUNCED && lift.id !== chosenId())) return;
    unsaid.set(lift.id, `Lift ${lift.id} arrived at ${floorName(lift, lift.activeFloor)}.`);
    cancelQuiet ??= clock.after(0, speak);
  }

  const stops = [
    client.on('streamedIn', note),
    client.on('updated', note),
    client.on('streamedOut', ({ id }) => phases.delete(id)),
  ];
  return () => {
    for (const stop of stops) stop();
    cancelQuiet?.();
  };
}
