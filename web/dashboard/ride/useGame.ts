import { shallowRef, watch, type Ref } from 'vue';
import { messageOf } from '../../../machines/errors';
import type { Client } from '../../client/api';
import { ConnectError } from '../../client/link';
import { useSound } from '../sound/useSound';
import { joinRide } from '../../riders/joinRide';
import { Game } from './game';
import type { Hud } from './hud';

function wordsFor(error: unknown): string {
  if (error instanceof ConnectError) return error.message.replace(` (${error.reason})`, '');
  return messageOf(error);
}

/** Rides for as long as the view is shown. `obstacle` says why it cannot. */
export function useGame(
  client: () => Client,
  surface: Readonly<Ref<HTMLElement | null>>,
): { hud: Ref<Hud | undefined>; obstacle: Ref<string | undefined>; game: () => Game | undefined } {
  const hud = shallowRef<Hud>();
  const obstacle = shallowRef<string>();
  let game: Game | undefined;
  const sound = useSound(() => game?.heard);

  async function play(rider: Client, element: HTMLElement, signal: AbortSignal): Promise<void> {
    const atEnd = (end: () => void): void => (signal.aborted ? end() : signal.addEventListener('abort', end));
    const ride = await joinRide(rider);
    atEnd(() => ride.leave());
    // Only those who may ride fetch three.js.
    const { Stage } = await import('./scene/stage');
    if (signal.aborted) return;
    const stage = new Stage(element, ride);
    const playing = (game = new Game(rider, ride, stage, {
      surface: element,
      signal,
      onRefusal: sound.refusal,
    }));
    let request = requestAnimationFrame(function draw() {
      request = requestAnimationFrame(draw);
      const next = playing.frame();
      if (JSON.stringify(next) !== JSON.stringify(hud.value)) hud.value = next;
    });
    element.focus();
    atEnd(() => {
      cancelAnimationFrame(request);
      stage.dispose();
    });
  }

  watch([client, surface], ([rider, element], _previous, onCleanup) => {
    if (!element) return;
    const leaving = new AbortController();
    onCleanup(() => leaving.abort());
    [game, hud.value, obstacle.value] = [undefined, undefined, undefined];
    play(rider, element, leaving.signal).catch((error: unknown) => {
      if (!leaving.signal.aborted) obstacle.value = wordsFor(error);
      leaving.abort();
    });
  });

  return { hud, obstacle, game: () => game };
}
