import { inject, provide, shallowRef, watch, type InjectionKey, type Ref } from 'vue';
import type { Command } from '../../../machines/protocol/command';
import { refuse, type Refusal } from '../../../machines/protocol/result';
import type { Client } from '../../client/api';

/** `attempt` completes the sentence "Could not …", should the command be refused. */
export type Give = (command: Command, attempt: string) => Promise<void>;

export interface Notice extends Refusal {
  readonly attempt: string;
}

const GIVE: InjectionKey<Give> = Symbol('give');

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

export function useCommands(): Give {
  const give = inject(GIVE);
  if (!give) throw new Error('useCommands works only inside the dashboard shell.');
  return give;
}
