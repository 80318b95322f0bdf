import type { AnyMachineSnapshot } from 'xstate';
import type { Supervision } from '../../../../machines/lift/cabinContext';
import { RESTRICTIONS } from '../../../../machines/lift/restrictions';
import { LIFT_DEFAULTS, type LiftStatus, type ServiceName } from '../../../../machines/protocol/lift';
import type { ServiceContext } from '../../../../machines/service/serviceSetup';

type StateValue = NonNullable<Supervision['script']>['state'];

/** What a cabin is to show and obey, with its service and script in these states. A script that has ended holds nothing. */
export function supervisionOf(
  service: AnyMachineSnapshot | undefined,
  script: AnyMachineSnapshot | undefined,
  scriptName: string,
): Supervision {
  const value = (service?.value ?? 'normal') as StateValue;
  const active = [service, script].filter((snapshot) => snapshot?.status === 'active');
  return {
    service: (typeof value === 'string' ? value : Object.keys(value)[0]) as ServiceName,
    holder: (service?.context as ServiceContext | undefined)?.holder ?? null,
    script: script
      ? { name: scriptName, state: script.value as StateValue, tags: [...script.tags].map(String).sort() }
      : null,
    restrictions: RESTRICTIONS.filter((tag) => active.some((snapshot) => snapshot.hasTag(tag))),
  };
}

export const isShownIn = (status: LiftStatus, supervision: Supervision): boolean =>
  (Object.keys(supervision) as (keyof Supervision)[]).every(
    (key) => JSON.stringify(supervision[key]) === JSON.stringify(status[key] ?? LIFT_DEFAULTS[key]),
  );
