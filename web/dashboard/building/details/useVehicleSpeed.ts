import { computed, shallowRef, type Ref } from 'vue';
import type { CompartmentSnapshot } from '../../../../machines/protocol/compartment';
import { may, MAY_OPERATE } from '../../../../machines/protocol/identity';
import { reportSchemas, type Report } from '../../../../machines/protocol/reports';
import { readAnswer } from '../../../../machines/protocol/answer';
import type { Client } from '../../../client/api';
import { askOnce } from '../../../client/extension';
import { usePolling } from '../../shell/usePolling';

const POLL_MS = 500;

/** The last reported speed of a box's vehicle. It changes too often to be sent to every player, so an operator asks. */
export function useVehicleSpeed(
  client: () => Client,
  box: () => CompartmentSnapshot,
): Readonly<Ref<number | undefined>> {
  const moving = shallowRef<Report<'vehicles'>['vehicles']>();
  usePolling(POLL_MS, async () => {
    moving.value =
      box().lift === null && may(client().identity, MAY_OPERATE) ? await ask(client()) : undefined;
  });
  return computed(() => moving.value && (moving.value.find(({ id }) => id === box().id)?.speed ?? 0));
}

async function ask(client: Client): Promise<Report<'vehicles'>['vehicles'] | undefined> {
  const answer = await new Promise((resolve) => askOnce(client, ['report', { name: 'vehicles' }], resolve));
  const report = readAnswer(reportSchemas.vehicles, answer);
  return report.ok ? report.vehicles : undefined;
}
