import { onScopeDispose, shallowRef, type Ref } from 'vue';
import { may, MAY_OPERATE } from '../../../machines/protocol/identity';
import type { Client } from '../../client/api';
import { usePolling } from '../shell/usePolling';
import { boxMark, liftMark, type Crowd, type Mark } from './ground';

const MARKS_MS = 200;
const PLAYERS_MS = 500;

export interface Ground {
  readonly marks: Readonly<Ref<readonly Mark[]>>;
  /** Undefined for those who may not see players. */
  readonly crowd: Readonly<Ref<Crowd | undefined>>;
}

/** Everything on the ground, in all buckets. An update of one lift rebuilds only its own mark, however many there are. */
export function useGround(client: Client): Ground {
  const byKey = new Map<string, Mark>();
  const marks = shallowRef<readonly Mark[]>([]);
  const crowd = shallowRef<Crowd>();
  let hasNews = false;

  function put(mark: Mark): void {
    byKey.set(`${mark.kind} ${mark.id}`, mark);
    hasNews = true;
  }

  function remove(kind: Mark['kind'], id: string): void {
    byKey.delete(`${kind} ${id}`);
    hasNews = true;
  }

  [...client.lifts.all().map(liftMark), ...client.compartments.all().map(boxMark)].forEach(put);
  const stops = [
    client.on('streamedIn', (lift) => put(liftMark(lift))),
    client.on('updated', (lift) => put(liftMark(lift))),
    client.on('streamedOut', ({ id }) => remove('lift', id)),
    client.on('compartmentStreamedIn', (box) => put(boxMark(box))),
    client.on('compartmentUpdated', (box) => put(boxMark(box))),
    client.on('compartmentStreamedOut', ({ id }) => remove('compartment', id)),
  ];
  onScopeDispose(() => stops.forEach((stop) => stop()));

  usePolling(MARKS_MS, () => {
    if (hasNews) marks.value = [...byKey.values()];
    hasNews = false;
  });
  if (may(client.identity, MAY_OPERATE)) {
    usePolling(PLAYERS_MS, async () => {
      const report = await client.players();
      if (report.ok && JSON.stringify(report) !== JSON.stringify(crowd.value)) crowd.value = report;
    });
  }
  return { marks, crowd };
}
