import { createActor, type SnapshotFrom } from 'xstate';
import { riderMachine, type LifeContext } from '../../../machines/rider/life';
import { ChartEntity } from '../chartEntity';

interface LifeStatus extends LifeContext {
  readonly revision: number;
  readonly alive: boolean;
}

export class Life extends ChartEntity<typeof riderMachine, LifeStatus> {
  constructor(id: string, at: number) {
    super(createActor(riderMachine, { id, input: { at } }), 1);
  }

  protected describe(snapshot: SnapshotFrom<typeof riderMachine>, revision: number): LifeStatus {
    return { ...snapshot.context, revision, alive: snapshot.matches('alive') };
  }
}
