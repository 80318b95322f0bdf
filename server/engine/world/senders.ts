import type { Principal } from './admission';

/** The role of each sender that the server names itself. A host may give the same ids to its own people. */
const BUILT_IN_ROLES = new Map([
  ['operator', 'operator'],
  ['guest', 'viewer'],
  ['traffic', 'operator'],
]);

export const isBuiltIn = ({ id, role }: Principal): boolean => BUILT_IN_ROLES.get(id) === role;

/** Whether a player of this id, if the game has placed one, is the sender. */
export const mayBePlaced = (who: Principal): boolean => who.role !== 'scope' && !isBuiltIn(who);

/** What rates are counted under. */
export const senderKey = ({ id, role }: Principal): string => `${role}:${id}`;
