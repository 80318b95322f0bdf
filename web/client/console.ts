import type { ConsoleOutput, LocalView } from '../../machines/protocol/reports';
import type { Client } from './api';

type Table = NonNullable<ConsoleOutput['table']>;

function tableOf(client: Client, { view, radius }: LocalView): Table {
  if (view === 'probe') {
    return {
      columns: ['id', 'entity', 'state', 'revision', 'resolved', 'applied', 'error'],
      rows: client
        .probe()
        .map((lift) => [
          lift.id,
          lift.engineEntity,
          lift.state,
          lift.revision,
          lift.resolved,
          lift.applied,
          lift.error,
        ]),
    };
  }
  return {
    columns: ['id', 'entity', 'position', 'metres', 'applied'],
    rows: client
      .nearby(radius)
      .map(({ id, engineEntity, position, distance, applied }) => [
        id,
        engineEntity,
        position.join(' '),
        distance === null ? null : Math.round(distance * 10) / 10,
        applied,
      ]),
  };
}

/** Fills in what only this client knows. */
export function showLocal(client: Client, local: LocalView): ConsoleOutput {
  const table = tableOf(client, local);
  return { lines: table.rows.length === 0 ? ['No lifts.'] : [], table };
}
