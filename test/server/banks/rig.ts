import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { World } from '../../../server/engine/world/world';

export const car = (id, fields = {}) => ({
  id,
  bank: 'main',
  floors: { count: 10, spacing: 3.5 },
  ...fields,
});
export const hall = (floor, direction, fields = {}) => ({
  do: 'hall',
  bank: 'main',
  floor,
  direction,
  ...fields,
});

/** `A` waits at the bottom and `B` at the top. */
export const PAIR = [car('A'), car('B', { initialFloor: 9, shaft: { base: [4, 0, 0] } })];

/** Each lit call, as `car floor direction`. */
export const litIn = ({ lifts }) =>
  [...lifts.values()].flatMap(({ info, status: { hallCalls = [] } }) =>
    hallCalls.map(({ floor, direction }) => `${info.id} ${floor} ${direction}`),
  );

/** A real world on virtual time. Steps chain. */
export class BankRig {
  now = 0;
  warnings = [];
  /** Each time that doors began to open, as `car floor lantern`. */
  openings = [];
  world;

  constructor(lifts = PAIR, { dispatcher = undefined, ...file } = {}) {
    const warn = (message) => this.warnings.push(message);
    this.world = World.of(resolveBuilding({ lifts, ...file }).building, 0, undefined, { dispatcher, warn });
    const states = new Map();
    this.world.events.on('changed', ({ info: { id }, status: { state, floor, lantern = '-' } }) => {
      if (state === 'opening' && states.get(id) !== state) this.openings.push(`${id} ${floor} ${lantern}`);
      states.set(id, state);
    });
  }

  get lit() {
    return litIn(this.world);
  }

  status(id) {
    return this.world.lifts.get(id).status;
  }

  send(command, who = { id: 'olive', role: 'operator' }) {
    return this.world.execute(who, command, this.now);
  }

  must(...commands) {
    for (const command of commands) {
      const result = this.send(command);
      if (!result.ok) throw new Error(`${JSON.stringify(command)} was refused: ${result.message}`);
    }
    return this;
  }

  wait(ms) {
    this.world.advance((this.now += ms));
    return this;
  }

  /** Lets five minutes pass, and returns the openings so far. */
  settle() {
    return this.wait(300_000).openings;
  }
}
