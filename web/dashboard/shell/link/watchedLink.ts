import type { Clock } from '../../../../machines/clock';
import { refuse } from '../../../../machines/protocol/result';
import type { ClientLink, OpenLink } from '../../../client/link';

const PING_MS = 1000;
/** Pings are counted, not timed, so that a tab which the browser has put to sleep does not blame the link. */
const MAX_UNANSWERED = 3;

/** Pings over a link, and replaces it when it has gone silent without closing. */
export const watchedLink =
  (open: OpenLink, clock: Clock, onHeard: () => void): OpenLink =>
  (listener) => {
    let link: ClientLink;
    let cancelPing: (() => void) | undefined;
    let unanswered = 0;

    function hear(): void {
      unanswered = 0;
      onHeard();
    }

    function stopPinging(): void {
      cancelPing?.();
      cancelPing = undefined;
    }

    function ping(): void {
      if (unanswered++ < MAX_UNANSWERED) {
        cancelPing = clock.after(PING_MS, ping);
        link.send('clock', null, hear);
        return;
      }
      stopPinging();
      link.close();
      dial();
      listener.lost(refuse('unavailable', 'The server has gone silent.'), false);
    }

    function dial(): void {
      link = open({
        wishes: () => listener.wishes(),
        message(name, payload) {
          hear();
          // Not before the first sync, which on a big server and a slow line may take longer than the limit.
          if (name === 'sync') cancelPing ??= clock.after(PING_MS, ping);
          listener.message(name, payload);
        },
        lost(cause, final) {
          stopPinging();
          listener.lost(cause, final);
        },
      });
    }

    dial();
    return {
      send: (name, payload, onAnswer) => link.send(name, payload, onAnswer),
      close() {
        stopPinging();
        link.close();
      },
    };
  };
