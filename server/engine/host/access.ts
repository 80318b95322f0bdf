import type { Command } from '../../../machines/protocol/command';
import type { CompartmentSnapshot } from '../../../machines/protocol/compartment';
import type { Identity } from '../../../machines/protocol/identity';
import type { LiftSnapshot } from '../../../machines/protocol/lift';
import { refuse } from '../../../machines/protocol/result';
import type { WorldSettings } from '../world/world';
import { snapshotOf } from './events';

interface AccessQuestion {
  readonly identity: Identity;
  readonly command: Command;
  readonly lift?: LiftSnapshot;
  readonly compartment?: CompartmentSnapshot;
}

/** Returns true to allow. False, or a message for the sender, refuses as `forbidden`. It runs within a request, so it cannot be async. */
export type AccessRule = (question: AccessQuestion) => boolean | string;

export const accessCheck =
  (rule: AccessRule, onError: (error: unknown) => void): WorldSettings['access'] =>
  (identity, command, entity, now) => {
    try {
      const verdict: unknown = rule({
        identity,
        command,
        ...(entity && { [entity.kind]: snapshotOf(entity, now) }),
      });
      if (verdict === true) return null;
      if (verdict === false || typeof verdict === 'string')
        return refuse('forbidden', verdict || 'The game does not allow that.');
      if (verdict instanceof Promise) verdict.catch(onError);
      throw new TypeError('The access rule must return true, false or a message, and cannot be async.');
    } catch (error) {
      onError(error);
      return refuse('unavailable', 'The server could not check whether you may do that.');
    }
  };
