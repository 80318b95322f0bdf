import { may, MAY_OPERATE, MAY_REQUEST, type Identity } from '../../../../machines/protocol/identity';

/** Why this identity may not press buttons, or give an operator's commands. The server checks for itself. */
export interface Bars {
  readonly request: string | undefined;
  readonly operate: string | undefined;
}

export function barsOf(identity: Identity): Bars {
  if (may(identity, MAY_OPERATE)) return { request: undefined, operate: undefined };
  if (may(identity, MAY_REQUEST))
    return { request: undefined, operate: 'You may only press buttons. The rest needs an operator.' };
  const reason = 'Viewers only watch. Sign in as an operator to act.';
  return { request: reason, operate: reason };
}
