import type { DoorEvent, doorMachine } from '../../lift/door';
import type { TestModel } from '../testgen/model';
import { deadlineSamples, rounded, roundedDeadline, SAMPLE_PROFILE, sampleInstant } from './samples';

export const doorModel = {
  input: { profile: SAMPLE_PROFILE },
  events: (snapshot) => [
    { type: 'PRESS', at: sampleInstant(snapshot.context) },
    ...deadlineSamples<DoorEvent>(snapshot, snapshot.context),
  ],
  stateKey: () => null,
  observe: ({ context }) => ({
    since: rounded(context.since),
    dueAt: roundedDeadline(context),
    from: rounded(context.doorFrom),
    to: context.doorTo,
  }),
} satisfies TestModel<typeof doorMachine>;
