import { Backend } from '../../server/engine/sessions/backend';
import { startAuthority } from '../../server/engine/startAuthority';
import { ScriptLibrary } from '../../server/engine/world/supervisors/scriptLibrary';
import { World } from '../../server/engine/world/world';
import { watchMotion } from './motionOracle';
import { Process } from './process';
import { buildingWith } from './site';

/** A new world fires its overdue deadlines before its maker returns, and the oracles must see those too. */
function watchingFromStart(watch, start) {
  const { advance } = World.prototype;
  World.prototype.advance = function (now) {
    World.prototype.advance = advance;
    watch(this);
    this.advance(now);
  };
  return start();
}

/** The game server: the real authority on a store that can fail, in a process that can die. */
export class Host {
  /** Where the game has its players. The oracles read this, not the server's copy. */
  players = new Map();
  /** What scopes have adopted, which they adopt again after a restart. */
  adopted = new Map();
  lines = new Set();
  diskIsFull = false;
  /** 'before' or 'after' the next write that holds a request. */
  dies = null;
  requests = 0;

  constructor(run, openStore) {
    Object.assign(this, { run, openStore });
    this.building = buildingWith(run.parts.flatMap(({ lifts = [] }) => lifts));
  }

  get isUp() {
    return this.process.alive;
  }

  start() {
    const { clock, random, ledger, note, parts } = this.run;
    let checkMotion = () => {};
    const process = (this.process = new Process(clock, 0, () => {
      if (!process.alive) return;
      checkMotion();
      for (const part of parts) part.afterTurn?.();
    }));
    const disk = (this.disk = this.openStore());
    const store = {
      load: () => disk.load(),
      close: () => disk.close(),
      write: (changes) => {
        if (!process.alive) return;
        if (this.diskIsFull) {
          note('failed write');
          ledger.loseUnstored();
          throw new Error('The disk is full.');
        }
        const dies = changes.answers.length > 0 && this.dies;
        if (dies === 'before') return this.crash();
        disk.write(changes);
        ledger.stored();
        if (dies) this.crash('crash between commit and answer');
      },
    };
    const defer = (commit) => process.clock.after(random.chance(0.2) ? random.below(40) : 0, commit);
    const watch = (world) => {
      checkMotion = watchMotion(world);
      for (const part of parts) part.watch?.(world, process);
      world.events.on('changed', (entity) => entity.kind === 'lift' && process.alive && ledger.see(entity));
    };
    const scripts = new ScriptLibrary(parts.find((part) => part.scripts)?.scripts);
    this.authority = watchingFromStart(watch, () =>
      startAuthority(this.building, process.clock, { scripts }, { store, defer }),
    );
    this.world = this.authority.world;
    this.backend = new Backend(this.authority, parts.find(({ riders }) => riders)?.riders ?? null);
    for (const part of parts) part.started?.(this.authority, process);
    ledger.watch(this.authority, this.players, process);
    for (const [id, player] of this.players) this.world.players.set(id, player);
    for (const [scope, command] of this.adopted.values())
      clock.after(random.below(800), () => this.give(scope, command));
    note('start');
  }

  crash(kind = 'crash') {
    if (!this.isUp) return;
    const { clock, random, ledger, note } = this.run;
    note(kind);
    if (ledger.loseUnstored() > 0) note('crash with uncommitted requests');
    [this.process.alive, this.dies] = [false, null];
    this.disk.close();
    for (const line of this.lines) line.cut();
    clock.after(random.pick([1, 200, 1500, 6000]), () => this.start());
  }

  place(id, player) {
    const move = () => {
      this.players.set(id, player);
      this.world.players.set(id, player);
    };
    if (this.isUp) this.process.run(move);
    else this.players.set(id, player);
  }

  give(scope, command, role = 'scope') {
    const { process, authority } = this;
    const id = String(this.requests++);
    process.run(() =>
      authority.request({ id: scope, role }, { id, command }, (result) => {
        if (!process.alive) return;
        this.run.ledger.answered(`${scope} ${id}`, result);
        if (result.ok && command.definition) this.adopted.set(result.id, [scope, command]);
        if (result.ok && command.do.startsWith('remove'))
          this.adopted.delete(command.lift ?? command.compartment);
      }),
    );
  }

  stopScope(scope) {
    this.process.run(() => {
      this.run.note('scope stop', scope);
      void this.authority.stopScope(scope);
      for (const [id, [owner]] of this.adopted) if (owner === scope) this.adopted.delete(id);
    });
  }
}
