import { computed, shallowRef, watch, type Ref } from 'vue';
import type { Client } from '../../client/api';
import { useRoster } from '../../dashboard/lifts/useRoster';
import { perClient } from '../../dashboard/shell/perClient';
import { useSilence } from '../../dashboard/shell/link/useDashboardLink';
import type { Subject } from '../../dashboard/subject';
import { chartsAbove, clientFeed, EVERY_RIDER, MAX_WATCHED, subjectKey } from './feed';
import { useRecorder, type Recorder } from './time/useRecorder';
import { watchList } from './tracks';

interface ServerRecorder {
  readonly recorder: Recorder;
  /** The server's lifts and boxes, by their actors' ids. */
  readonly subjects: Readonly<Ref<ReadonlyMap<string, Subject>>>;
  readonly watched: Readonly<Ref<readonly string[]>>;
  /** The actor that is watched for certain, however large the server. */
  readonly selected: Ref<string | undefined>;
}

function record(client: Client): ServerRecorder {
  const silenceMs = useSilence();
  const roster = useRoster(() => client);
  const subjects = computed<Map<string, Subject>>((previous) => {
    const all = [
      ...roster.value.lifts.map(({ id }): Subject => ({ kind: 'lift', id })),
      ...roster.value.compartments.map(({ id }): Subject => ({ kind: 'compartment', id })),
    ];
    const same = previous?.size === all.length && all.every((one) => previous.has(subjectKey(one)));
    return same ? previous : new Map(all.map((one) => [subjectKey(one), one]));
  });
  const selected = shallowRef<string>();
  const watched = computed<readonly string[]>((previous) =>
    watchList([...subjects.value.keys()], previous ?? [], selected.value, MAX_WATCHED),
  );
  const feed = computed(() => {
    const entities = watched.value.flatMap((id) => subjects.value.get(id) ?? []);
    const charts = entities.flatMap(({ kind, id }) => (kind === 'lift' ? chartsAbove(id) : []));
    return clientFeed(client, [...entities, ...charts, EVERY_RIDER]);
  });
  const recorder = useRecorder(() => feed.value);

  // What is no longer watched would seem to stand still for ever.
  watch(watched, (now, before) => {
    for (const id of before.filter((one) => !now.includes(one))) {
      if (subjects.value.has(id)) recorder.beginGap(client.now(), id);
      else recorder.stop(id);
    }
  });
  // A link is given up some seconds after it fell silent.
  watch(recorder.state, (state) => state !== 'live' && recorder.beginGap(client.now() - silenceMs()), {
    flush: 'sync',
  });
  return { recorder, subjects, watched, selected };
}

/** Records from its first use on, whichever view is shown. */
export const useServerRecorder = perClient(record);
