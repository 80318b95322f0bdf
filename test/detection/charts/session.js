import { createMachine, emit } from 'xstate';

const leave = (type) => ({ target: '#session.out', actions: emit({ type }) });
const erase = (target) => ({ on: { erase: { target, actions: emit({ type: 'erased' }) } } });

export const machine = createMachine({
  id: 'session',
  initial: 'out',
  on: { erase: { actions: emit({ type: 'denied' }) } },
  states: {
    out: { on: { signIn: 'in' } },
    in: {
      type: 'parallel',
      after: { 720_000: leave('expired') },
      on: { signOut: leave('left') },
      states: {
        presence: {
          initial: 'active',
          on: { touch: '.active' },
          states: { active: { after: { 240_000: 'warned' } }, warned: { after: { 60_000: leave('idled') } } },
        },
        trust: {
          initial: 'plain',
          on: { confirm: '.trusted' },
          states: {
            plain: {},
            trusted: {
              initial: 'twice',
              after: { 120_000: 'plain' },
              states: { twice: erase('once'), once: erase('#session.in.trust.plain') },
            },
          },
        },
      },
    },
  },
});

export const observe = ({ value }) =>
  value === 'out' ? 'out' : value.in.presence === 'warned' ? 'warned' : 'in';
