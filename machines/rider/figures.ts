import { DEFAULT_KIND, DEFAULT_KIND_NAME, type WeaponKind } from './combat/weapon';
import { MOVEMENT, type Movement } from './tuning';

/** The figures that a server and its clients must agree on. */
export interface Figures {
  readonly movement: Movement;
  readonly weaponKinds: Readonly<Record<string, WeaponKind>>;
}

export interface GivenFigures {
  readonly movement?: Partial<Movement> | undefined;
  readonly weaponKinds?: Readonly<Record<string, Partial<WeaponKind>>> | undefined;
}

export const withDefaults = ({ movement, weaponKinds }: GivenFigures): Figures => ({
  movement: { ...MOVEMENT, ...movement },
  weaponKinds: Object.fromEntries(
    Object.entries({ [DEFAULT_KIND_NAME]: {}, ...weaponKinds }).map(([name, kind]) => [
      name,
      { ...DEFAULT_KIND, ...kind },
    ]),
  ),
});

export const kindOf = ({ weaponKinds }: Figures, name = DEFAULT_KIND_NAME): WeaponKind =>
  weaponKinds[name] ?? DEFAULT_KIND;
