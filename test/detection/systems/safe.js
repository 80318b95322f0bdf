// A safe whose keypad goes dead after wrong PINs. The second time in a row, only the key wakes it.
const PIN = 4711;
const TRIES = 3;
const LOCKOUTS = 2;
const LOCKOUT_MS = 30000;
const RELOCK_MS = 5000;
const AJAR_MS = 60000;

export function create(clock, emit) {
  let bolt = 'shut';
  let isAjar = false;
  let isDead = false;
  let triesLeft = TRIES;
  let lockouts = 0;
  let timer = null;

  function schedule(ms, then) {
    clock.clearTimeout(timer);
    timer = clock.setTimeout(then, ms);
  }

  function unlock() {
    bolt = 'drawn';
    isDead = false;
    triesLeft = TRIES;
    lockouts = 0;
    schedule(RELOCK_MS, () => {
      bolt = 'shut';
    });
  }

  function lockOut() {
    isDead = true;
    lockouts++;
    if (lockouts === LOCKOUTS) {
      emit('alarm');
      return;
    }
    schedule(LOCKOUT_MS, () => {
      isDead = false;
      triesLeft = TRIES;
    });
  }

  return {
    enter(pin) {
      if (isDead || bolt === 'drawn') return;
      if (pin === PIN) unlock();
      else {
        emit('buzz');
        triesLeft--;
        if (triesLeft <= 0) lockOut();
      }
    },
    turnKey() {
      if (bolt === 'shut') unlock();
    },
    pull() {
      if (bolt !== 'drawn' || isAjar) return;
      isAjar = true;
      schedule(AJAR_MS, () => emit('chime'));
    },
    push() {
      if (!isAjar) return;
      clock.clearTimeout(timer);
      isAjar = false;
      bolt = 'shut';
    },
    view: () => ({ locked: bolt === 'shut', ajar: isAjar }),
  };
}
