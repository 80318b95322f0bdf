/** Every reason for which a change is refused, with the words used when there is nothing more specific. */
export const REFUSALS = {
  unauthorized: 'Sign in with a valid token first.',
  forbidden: 'Your role may not do that.',
  not_owner: 'Only its owner or an operator may change that.',
  not_alive: 'You cannot do that while out of the game.',
  unknown_lift: 'There is no such lift here.',
  unknown_floor: 'The lift does not serve that floor.',
  too_far: 'You are too far away to reach that button.',
  unpowered: 'The lift has no power.',
  locked: 'The lift is locked.',
  interaction_disabled: 'The buttons of this lift are switched off.',
  busy: 'The lift is busy with a trip that cannot be changed. Try again when it has stopped.',
  not_moving: 'The lift is standing, so there is nothing to pause.',
  not_paused: 'No operator has paused this lift.',
  door_hold_limit: 'The doors have been held for too long, and another floor is waiting.',
  not_parked: 'The box opens only while its carrier stands still.',
  rate_limited: 'Too many requests. Wait a moment and try again.',
  conflict: 'That clashes with something that already exists.',
  limit_reached: 'The server is at its limit.',
  invalid: 'The request is not valid.',
  unavailable: 'The server cannot be reached just now.',
} as const;

export type Reason = keyof typeof REFUSALS;

export interface Refusal {
  readonly ok: false;
  readonly reason: Reason;
  readonly message: string;
}

export type Result<Extra = unknown> = ({ readonly ok: true } & Extra) | Refusal;

export const OK = { ok: true } as const;

/** For the client, whose bundle then has no `REFUSALS`. */
export const refusal = (reason: Reason, message: string): Refusal => ({ ok: false, reason, message });

export const refuse = (reason: Reason, message: string = REFUSALS[reason]): Refusal =>
  refusal(reason, message);
