import type { Clock } from '../../machines/clock';
import { passed } from '../../machines/protocol/check';
import { serverChecks } from '../../machines/protocol/checks.generated';
import { refusal } from '../../machines/protocol/result';
import type { OpenLink } from './link';
import type { TokenSource } from './reconnectingLink';

/** Long, because a busy server is silent too. */
const WELCOME_TIMEOUT_MS = 30_000;

const NAMESPACE_HINT =
  "On a game's own Socket.IO server, the URL ends in the namespace, by default /hoistway.";

function originHint(url: string): string {
  const page = (globalThis as { location?: { origin: string; href: string } }).location;
  if (!page || !URL.canParse(url, page.href) || new URL(url, page.href).origin === page.origin) return '';
  return ` If the server is up, see that it allows the origin ${page.origin} (allowedOrigins, or --allow-origin).`;
}

/**
 * Gives the usual causes when a link fails before its first welcome. A game's own namespace accepts
 * the connection and then says nothing, or something else, so without this `connect` would wait for ever.
 */
export const explainFirstContact =
  (url: string, token: TokenSource, clock: Clock, linkWith: (token: TokenSource) => OpenLink): OpenLink =>
  (listener) => {
    let isSettled = false;
    let cancelTimeout: (() => void) | undefined;
    function settle(): void {
      isSettled = true;
      cancelTimeout?.();
    }
    function giveUp(): void {
      settle();
      listener.lost(refusal('unavailable', `No Hoistway server answered at ${url}. ${NAMESPACE_HINT}`), true);
    }
    // The wait starts once there is a token, which may take as long as a player takes to sign in.
    async function tokenThenWait(): Promise<string | null | undefined> {
      const given = await (typeof token === 'function' ? token() : token);
      cancelTimeout?.();
      if (!isSettled) cancelTimeout = clock.after(WELCOME_TIMEOUT_MS, giveUp);
      return given;
    }
    return linkWith(tokenThenWait)({
      wishes: () => listener.wishes(),
      message(name, payload) {
        if (!isSettled && name === 'welcome' && passed(serverChecks.welcome, payload)) settle();
        if (isSettled) listener.message(name, payload);
        else giveUp();
      },
      lost(cause, final) {
        const isUnreachable = !isSettled && cause.message.startsWith('Cannot reach');
        const hint = cause.message.includes('Invalid namespace')
          ? ` ${NAMESPACE_HINT} On Hoistway's own port it has no path.`
          : originHint(url);
        settle();
        listener.lost(isUnreachable ? { ...cause, message: cause.message + hint } : cause, final);
      },
    });
  };
