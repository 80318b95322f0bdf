import { assertEvent, assign, emit, setup } from 'xstate';
import { deadline, type Timing } from '../deadline';

export const FULL_HEALTH = 100;
const RESPAWN_MS = 900;

export interface LifeContext extends Timing {
  readonly health: number;
  readonly weapon: string | null;
}

export type LifeEvent = { readonly at: number } & (
  | { readonly type: 'EQUIP'; readonly weapon: string }
  | { readonly type: 'HIT'; readonly damage: number }
  | { readonly type: 'HEAL'; readonly amount: number }
  | { readonly type: 'STOP' }
  | { readonly type: 'RESUME' }
  | { readonly type: 'FELL' }
  | { readonly type: 'CRUSHED'; readonly combat: boolean }
  | { readonly type: 'RESPAWN' }
);

export type LifeEmitted =
  | { type: 'dropped'; weapon: string }
  | { type: 'displaced'; at: number }
  | { type: 'refused'; reason: 'not_alive' | 'busy' };

type LifeInput = { readonly at?: number } | undefined;

const REFUSE = { actions: 'refuseEliminated' } as const;
const REFUSED_WHILE_OUT = { EQUIP: REFUSE, HIT: REFUSE, HEAL: REFUSE };

export const riderMachine = setup({
  types: {
    context: {} as LifeContext,
    events: {} as LifeEvent,
    emitted: {} as LifeEmitted,
    input: {} as LifeInput,
  },
  guards: {
    isFatal: ({ context, event }) => event.type === 'HIT' && event.damage >= context.health,
    isInCombat: ({ event }) => event.type === 'CRUSHED' && event.combat,
  },
  actions: {
    takeWeapon: assign(({ event }) => {
      assertEvent(event, 'EQUIP');
      return { weapon: event.weapon };
    }),
    loseHealth: assign(({ context, event }) => {
      assertEvent(event, 'HIT');
      return { health: context.health - event.damage };
    }),
    gainHealth: assign(({ context, event }) => {
      assertEvent(event, 'HEAL');
      return { health: Math.min(FULL_HEALTH, context.health + event.amount) };
    }),
    startUnarmed: assign(({ event }) => ({ weapon: null, since: event.at })),
    dropWeapon: emit(({ context }) => ({ type: 'dropped' as const, weapon: context.weapon ?? '' })),
    startRespawn: assign(({ event }) => ({
      health: 0,
      weapon: null,
      since: event.at,
      dueAt: event.at + RESPAWN_MS,
    })),
    heal: assign(({ event }) => ({ health: FULL_HEALTH, since: event.at, dueAt: null })),
    displace: emit(({ event }) => ({ type: 'displaced' as const, at: event.at })),
    refuseArmed: emit({ type: 'refused', reason: 'busy' }),
    refuseEliminated: emit({ type: 'refused', reason: 'not_alive' }),
  },
}).createMachine({
  id: 'rider',
  description: "A rider's life. Only while alive does it move, collide and press buttons.",
  context: ({ input }: { input: LifeInput }) => ({
    health: FULL_HEALTH,
    weapon: null,
    since: input?.at ?? 0,
    dueAt: null,
  }),
  initial: 'alive',
  states: {
    alive: {
      description: 'In the game.',
      initial: 'unarmed',
      on: {
        HIT: [{ guard: 'isFatal', target: 'eliminated' }, { actions: 'loseHealth' }],
        HEAL: { actions: 'gainHealth' },
        FELL: 'eliminated',
        STOP: { target: 'stopped', actions: 'startUnarmed' },
        CRUSHED: [{ guard: 'isInCombat', target: 'eliminated' }, { actions: 'displace' }],
      },
      states: {
        unarmed: {
          description: 'Can pick up a weapon that it overlaps.',
          on: { EQUIP: { target: 'armed', actions: 'takeWeapon' } },
        },
        armed: {
          description: 'Can aim and fire.',
          exit: 'dropWeapon',
          on: { EQUIP: { actions: 'refuseArmed' } },
        },
      },
    },
    eliminated: {
      description: 'Out, until it respawns at a spawn point.',
      meta: deadline('RESPAWN', '0.9 s'),
      entry: 'startRespawn',
      on: {
        RESPAWN: { target: 'alive', actions: 'heal' },
        ...REFUSED_WHILE_OUT,
      },
    },
    stopped: {
      description: 'Out, where it stood, for as long as the host says that its player is not alive.',
      on: { RESUME: { target: 'alive', actions: 'startUnarmed' }, ...REFUSED_WHILE_OUT },
    },
  },
});
