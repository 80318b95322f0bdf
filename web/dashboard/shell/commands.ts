import { inject, provide, shallowRef, watch, type InjectionKey, type Ref } from 'vue';
import type { Command } from '../../../machines/protocol/command';
import { may, MAY_OPERATE, MAY_REQUEST, type Identity } from '../../../machines/protocol/identity';
import { refuse, type Refusal } from '../../../machines/protocol/result';
import type { Client } from '../../client/api';

/** `attempt` completes the sentence "Could not …", should the command be refused. */
export type GiveCommand = (command: Command, attempt: string) => Promise<void>;

export interface Notice extends Refusal {
  readonly attempt: string;
}

const GIVE: InjectionKey<GiveCommand> = Symbol('give');

/** Lets every view give commands, and returns the last refusal, which a later success clears. */
export function provideCommands(client: Readonly<Ref<Client | undefined>>): Ref<Notice | undefined> {
  const notice = shallowRef<Notice>();
  watch(client, () => (notice.value = undefined));
  provide(GIVE, async (command, attempt) => {
    const result = (await client.value?.command(command)) ?? refuse('unavailable');
    notice.value = result.ok ? undefined : { ...result, attempt };
  });
  return notice;
}

export function useCommands(): GiveCommand {
  const give = inject(GIVE);
  if (!give) throw new Error('useCommands works only inside the dashboard shell.');
  return give;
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

/** A command that cannot be undone. It is fixed when asked, so it cannot pass to another lift meanwhile. */
export interface Confirmation {
  readonly command: Command;
  readonly verb: string;
  /** What follows the verb, such as "A to Roof". */
  readonly object: string;
  readonly consequence: string;
}
