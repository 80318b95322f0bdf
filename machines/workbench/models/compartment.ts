import type { CompartmentEvent, compartmentMachine } from '../../compartment/compartment';
import type { BoxPose } from '../../compartment/pose';
import type { TestModel } from '../testgen/model';
import { deadlineSamples, rounded, roundedDeadline, sampleInstant } from './samples';

const poseOf = ({ boxHeight, doorAngle }: BoxPose): number[] => [rounded(boxHeight), rounded(doorAngle)];

export const compartmentModel = {
  events(snapshot) {
    const at = sampleInstant(snapshot.context);
    // A carrier is held while its box is out, so it can be moving only under a closed one.
    const parkings = snapshot.matches('closed') ? [true, false] : [true];
    return [
      ...parkings.map((parked): CompartmentEvent => ({ type: 'TOGGLE', parked, at })),
      ...deadlineSamples<CompartmentEvent>(snapshot, snapshot.context),
    ];
  },
  stateKey: () => null,
  observe: ({ context }) => ({
    since: rounded(context.since),
    dueAt: roundedDeadline(context),
    from: poseOf(context.from),
    to: poseOf(context.to),
  }),
} satisfies TestModel<typeof compartmentMachine>;
