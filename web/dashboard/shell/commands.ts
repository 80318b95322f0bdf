import { inject, provide, shallowRef, watch, type InjectionKey, type Ref } from 'vue';
import type { Command } from '../../../machines/protocol/command';
import { may, MAY_OPERATE, MAY_REQUEST, type Identity } from '../../../machines/protocol/identity';
import { refuse, type Refusal, type Result } from '../../../machines/protocol/result';
import type { Client } from '../../client/api';
import { patiently } from './patiently';

/** `attempt` completes the sentence "Could not …", should a command be refused. True if none was. */
export type GiveCommand = (command: Command | Command[], attempt: string) => Promise<boolean>;

type Tell = (text: string) => void;

export type Notice =
  | { readonly kind: 'pending' | 'done'; readonly text: string }
  | (Refusal & { readonly kind: 'refused'; readonly attempt: string; readonly wasOffline: boolean });

const GIVE: InjectionKey<GiveCommand> = Symbol('give');
const TELL: InjectionKey<Tell> = Symbol('tell');

const COMMANDS_AT_ONCE = 20;
/** A quicker answer needs no word that it is awaited. */
const SLOW_MS = 400;

/** A refusal does not keep the others from being given. The first one is the answer. */
async function giveAll(client: Client, commands: readonly Command[]): Promise<Result> {
  const refusals: Refusal[] = [];
  for (let first = 0; first < commands.length; first += COMMANDS_AT_ONCE) {
    const batch = commands.slice(first, first + COMMANDS_AT_ONCE);
    const results = await Promise.all(batch.map((command) => patiently(() => client.command(command))));
    refusals.push(...results.filter((result) => !result.ok));
  }
  const [refusal] = refusals;
  if (!refusal || commands.length === 1) return refusal ?? { ok: true };
  return {
    ...refusal,
    message: `${refusals.length} of ${commands.length} commands failed. ${refusal.message}`,
  };
}

/**
 * Lets every view give commands, and returns what there is to say of them. A notice stays until it is out of
 * date: a command given after it has ended, or the link that it missed is back.
 */
export function provideCommands(
  client: Readonly<Ref<Client | undefined>>,
  isLive: () => boolean,
): Ref<Notice | undefined> {
  const notice = shallowRef<Notice>();
  watch(client, () => (notice.value = undefined));
  watch(isLive, (isBack) => {
    if (isBack && notice.value?.kind === 'refused' && notice.value.wasOffline) notice.value = undefined;
  });
  provide(TELL, (text) => (notice.value = { kind: 'done', text }));
  provide(GIVE, async (command, attempt) => {
    const [to, wasOffline] = [client.value, !isLive()];
    // What appears while this command is under way is newer than it, and not its to clear.
    let replaced = notice.value;
    const slow = setTimeout(() => {
      if (notice.value === replaced || !notice.value)
        notice.value = replaced = { kind: 'pending', text: `Asking to ${attempt}…` };
    }, SLOW_MS);
    const result = to
      ? await (Array.isArray(command) ? giveAll(to, command) : to.command(command))
      : refuse('unavailable');
    clearTimeout(slow);
    if (!result.ok) notice.value = { ...result, kind: 'refused', attempt, wasOffline };
    else if (notice.value === replaced) notice.value = undefined;
    return result.ok;
  });
  return notice;
}

/** For something that was done and leaves nothing on the page to show for it. */
export function useTell(): Tell {
  const tell = inject(TELL);
  if (!tell) throw new Error('useTell works only inside the dashboard shell.');
  return tell;
}

export function useCommands(): GiveCommand {
  const give = inject(GIVE);
  if (!give) throw new Error('useCommands works only inside the dashboard shell.');
  return give;
}

/** Says how the last command from this component's children went, since not every one changes what is drawn. */
export function provideReceipt(): Ref<string> {
  const give = useCommands();
  const receipt = shallowRef('');
  provide(GIVE, async (command, attempt) => {
    const asked = (receipt.value = `Asking to ${attempt}…`);
    const isAccepted = await give(command, attempt);
    if (receipt.value === asked) receipt.value = `${isAccepted ? 'Accepted' : 'Refused'}: ${attempt}.`;
    return isAccepted;
  });
  return receipt;
}

/** Why this identity may not press buttons, or give an operator's commands. The server checks for itself. */
export interface Restrictions {
  readonly request: string | undefined;
  readonly operate: string | undefined;
}

export function restrictionsOf(identity: Identity): Restrictions {
  if (may(identity, MAY_OPERATE)) return { request: undefined, operate: undefined };
  if (may(identity, MAY_REQUEST))
    return { request: undefined, operate: 'You may only press buttons. The rest needs an operator.' };
  const reason = 'Viewers only watch. Sign in as an operator to act.';
  return { request: reason, operate: reason };
}

/** An order too grave for one click. It is fixed when asked, so it cannot pass to another lift meanwhile. */
export interface Confirmation {
  readonly command: Command | Command[];
  readonly verb: string;
  /** What follows the verb, such as "A to Roof". */
  readonly object: string;
  readonly consequence: string;
}
