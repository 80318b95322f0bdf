import { onTestFinished } from 'vitest';
import { resolveBuilding } from '../../../machines/building/resolveBuilding';
import { snapshotOf } from '../../../server/engine/host/events';
import { VirtualClock } from '../../support/virtualClock';
import { startAuthority } from '../../../server/engine/startAuthority';
import { openDatabase } from '../../../server/store/database';
import { SqliteStore } from '../../../server/store/sqlite';
import { DEFAULT_LIMITS } from '../../../server/engine/world/limits';
import { folderWith } from '../../support/files';

export const FLOORS = { count: 10, spacing: 3.5 };
export const TOWER = {
  profiles: { default: { doorDwellMs: 3000 } },
  lifts: [{ id: 'A', floors: FLOORS }],
  compartments: [
    { id: 'box', lift: 'A' },
    { id: 'van', position: [20, 0, 0] },
  ],
};
export const OPERATOR = { id: 'olive', role: 'operator' };
export const GAME = { id: 'game', role: 'scope' };
export const ADOPT = {
  do: 'adopt',
  definition: { engineEntity: '0xAB', position: [9, 0, 0], floorCount: 5 },
};

/** An authority on real SQLite and virtual time, which can be stopped and started again. */
export class Site {
  authority;
  clock;
  db;
  warnings;
  /** Each change as `[id, state, instant, revision]`, over all runs. */
  history = [];
  private deferred = [];

  constructor(
    public building = TOWER,
    readonly folder = folderWith({})(),
    readonly limits = {},
    time = 0,
    readonly scripts = undefined,
  ) {
    onTestFinished(() => this.authority.stop());
    this.start(time);
  }

  get world() {
    return this.authority.world;
  }

  get now() {
    return this.authority.clock.now();
  }

  view(id = 'A') {
    const entity = this.world.lifts.get(id) ?? this.world.compartments.get(id);
    return entity && snapshotOf(entity, this.now);
  }

  /** The array gains the answer once it is given. */
  post(command, who = OPERATOR, id = undefined) {
    const answers = [];
    this.authority.request(who, { id, command }, (result) => answers.push(result));
    return answers;
  }

  endTurn() {
    for (const callback of this.deferred.splice(0)) callback();
  }

  send(command, who = OPERATOR, id = undefined) {
    const answers = this.post(command, who, id);
    this.endTurn();
    return answers[0];
  }

  must(command, who = OPERATOR, id = undefined) {
    const result = this.send(command, who, id);
    if (!result.ok) throw new Error(`${JSON.stringify(command)} was refused: ${result.message}`);
    return result;
  }

  until(id, state) {
    while (this.view(id).state !== state) {
      if (this.world.nextDueAt === null) throw new Error(`${id} rests short of ${state}.`);
      this.clock.advance(this.world.nextDueAt - this.now + 0.001);
    }
  }

  /** A crash has no last commit, so what deadlines changed since the one before is not stored. */
  restart({ downMs = 0, crash = false, building = this.building } = {}) {
    if (crash) this.authority.commit = () => undefined;
    this.authority.stop();
    this.building = building;
    this.start(this.clock.now() + downMs);
  }

  private start(time) {
    const limits = { ...DEFAULT_LIMITS, ...this.limits };
    [this.clock, this.warnings, this.deferred] = [new VirtualClock(time), [], []];
    this.db = openDatabase(this.folder);
    this.authority = startAuthority(
      resolveBuilding(this.building).building,
      this.clock,
      { limits, scripts: this.scripts, warn: (message) => this.warnings.push(message) },
      { store: new SqliteStore(this.db, limits.maxAuditEntries), defer: (call) => this.deferred.push(call) },
    );
    this.world.events.on('changed', ({ info, status }, at) =>
      this.history.push([info.id, status.state, at, status.revision]),
    );
  }
}
