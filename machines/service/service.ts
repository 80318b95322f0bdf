import { DEFAULT_LEASE_MS, serviceSetup } from './serviceSetup';

/** An alarm is remembered under the services that are stronger than a recall. */
const remembersAlarm = {
  ALARM: { actions: 'noteAlarm' },
  NORMAL: [{ guard: 'isAlarmOn', target: 'fire_recall' }, { target: 'normal' }],
} as const;

/** It acts on its cabin as a script does: by commands, by its tags, and by refusing what the lift is asked. */
export const serviceMachine = serviceSetup.createMachine({
  id: 'service',
  description:
    'Whom a lift serves. It runs above the cabin, and its states go from the weakest to the strongest.',
  meta: {
    rules: [
      'from normal or independent or reserved or out_of_service to firefighter only through fire_recall.home',
      'from fire_recall or firefighter or out_of_service to reserved only through normal',
      'from reserved or fire_recall or firefighter or out_of_service to independent only through normal',
    ],
  },
  context: { alarmFloor: null, holder: null, leaseMs: DEFAULT_LEASE_MS },
  initial: 'normal',
  on: {
    ALARM: { target: '.fire_recall', actions: 'noteAlarm' },
    ALL_CLEAR: { guard: 'isAlarmOn', actions: 'forgetAlarm' },
    FIREFIGHTER: { actions: 'refuseEarly' },
    OUT_OF_SERVICE: '.out_of_service',
  },
  states: {
    normal: {
      description: 'Serves everyone, with its bank.',
      entry: 'forgetHolder',
      on: { INDEPENDENT: 'independent', RESERVE: { target: 'reserved', actions: 'noteLease' } },
    },
    independent: {
      description: 'Takes only the buttons in its cabin, and waits open until one is pressed.',
      tags: ['leavesBank', 'waitsOpen'],
      on: {
        NORMAL: 'normal',
        RESERVE: { target: 'reserved', actions: 'noteLease' },
        'lift.asked': { guard: 'isCall', actions: 'refuseCall' },
      },
    },
    reserved: {
      description: 'Serves the floors already lit, and then waits open for its holder.',
      tags: ['leavesBank', 'waitsOpen'],
      after: { lease: 'normal' },
      on: {
        NORMAL: 'normal',
        INDEPENDENT: { actions: 'refuseReserved' },
        RESERVE: [
          { guard: 'isHolder', target: 'reserved', reenter: true, actions: 'noteLease' },
          { actions: 'refuseReserved' },
        ],
        RELEASE: [{ guard: 'isHolder', target: 'normal' }, { actions: 'refuseReserved' }],
        'lift.asked': { guard: 'isOthersPress', actions: 'refuseReserved' },
      },
    },
    fire_recall: {
      description: 'The fire alarm is on.',
      tags: ['leavesBank', 'ignoresLoad'],
      entry: 'forgetHolder',
      initial: 'returning',
      on: {
        ALARM: { guard: 'isSameAlarm' },
        ALL_CLEAR: { target: 'normal', actions: 'forgetAlarm' },
        NORMAL: { actions: 'refuseAlarmOn' },
        INDEPENDENT: { actions: 'refuseAlarmOn' },
        RESERVE: { actions: 'refuseAlarmOn' },
        'lift.asked': { guard: 'wouldDisturbRecall', actions: 'refuseRecall' },
      },
      states: {
        returning: {
          description: 'Bound for the recall floor, with every other floor and door hold dropped.',
          entry: ['dropFloors', 'dropDoorHold', 'sendHome'],
          on: {
            'lift.changed': [
              { guard: 'isHome', target: 'home' },
              { guard: 'isAstray', target: 'returning', reenter: true },
              { guard: 'hasOtherStops', actions: 'dropFloors' },
            ],
            'lift.refused': [
              { guard: 'lacksFloor', target: 'returning', reenter: true, actions: 'useOwnFloor' },
              { target: 'delayed' },
            ],
          },
        },
        delayed: {
          description:
            'The cabin has no power, or a teleport is under way. It tries again after each change.',
          on: {
            'lift.changed': [
              { guard: 'isHome', target: 'home' },
              { guard: 'isPowered', target: 'returning' },
            ],
          },
        },
        home: {
          description: 'Stands open at the recall floor.',
          tags: 'waitsOpen',
          on: {
            FIREFIGHTER: '#service.firefighter',
            'lift.changed': { guard: 'hasLeftHome', target: 'returning' },
          },
        },
      },
    },
    firefighter: {
      description: 'Takes only the buttons in its cabin, and opens only by holdDoors.',
      tags: ['leavesBank', 'ignoresLoad', 'keepsShut'],
      on: {
        ...remembersAlarm,
        FIREFIGHTER: {},
        INDEPENDENT: { actions: 'refuseFirefighter' },
        RESERVE: { actions: 'refuseFirefighter' },
        'lift.asked': { guard: 'isCall', actions: 'refuseCall' },
      },
    },
    out_of_service: {
      description: 'Finishes its leg and its door cycle, and stands shut.',
      tags: ['leavesBank', 'ignoresLoad'],
      entry: ['forgetHolder', 'dropFloors', 'dropDoorHold'],
      on: {
        ...remembersAlarm,
        OUT_OF_SERVICE: {},
        INDEPENDENT: { actions: 'refuseOutOfService' },
        RESERVE: { actions: 'refuseOutOfService' },
        'lift.asked': { guard: 'isPress', actions: 'refuseShutDown' },
      },
    },
  },
});
