export const ROLES = ['viewer', 'player', 'operator'] as const;
export type Role = (typeof ROLES)[number];

export interface Identity {
  readonly id: string;
  readonly role: Role;
  /** Granted on top of the role's: permissions, or the names of single console commands. */
  readonly permissions?: readonly string[] | undefined;
}

export const MAY_READ = 'elevators.read';
export const MAY_REQUEST = 'elevators.request';
export const MAY_OPERATE = 'world.elevators';

const ROLE_PERMISSIONS: Record<Role, readonly string[]> = {
  viewer: [MAY_READ],
  player: [MAY_READ, MAY_REQUEST],
  operator: [MAY_READ, MAY_REQUEST, MAY_OPERATE],
};

export function may({ role, permissions = [] }: Identity, permission: string): boolean {
  const has = (name: string): boolean => ROLE_PERMISSIONS[role].includes(name) || permissions.includes(name);
  return has(permission) || has(MAY_OPERATE);
}
