export const ROLES = ['viewer', 'player', 'operator'] as const;
export type Role = (typeof ROLES)[number];

export interface Identity {
  readonly id: string;
  readonly role: Role;
}
