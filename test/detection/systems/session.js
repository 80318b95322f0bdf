// A session that ends when it is idle or too old. The password, given again, allows a few risky acts for a while.
const IDLE_MS = 300000;
const WARNING_MS = 60000;
const LIFETIME_MS = 720000;
const TRUST_MS = 120000;
const TRUSTED_ACTS = 2;

export function create(clock, emit) {
  let user = null;
  let idleTimer = null;
  let lifeTimer = null;

  function end(why) {
    clock.clearTimeout(idleTimer);
    clock.clearTimeout(lifeTimer);
    user = null;
    emit(why);
  }

  function warn() {
    user.isWarned = true;
    idleTimer = clock.setTimeout(() => end('idled'), WARNING_MS);
  }

  function touch() {
    if (!user) return;
    user.isWarned = false;
    clock.clearTimeout(idleTimer);
    idleTimer = clock.setTimeout(warn, IDLE_MS - WARNING_MS);
  }

  return {
    touch,
    signIn() {
      if (user) return;
      user = { trustedUntil: 0, actsLeft: 0 };
      lifeTimer = clock.setTimeout(() => end('expired'), LIFETIME_MS);
      touch();
    },
    signOut() {
      if (user) end('left');
    },
    confirm() {
      if (!user) return;
      user.trustedUntil = clock.now() + TRUST_MS;
      user.actsLeft = TRUSTED_ACTS;
    },
    erase() {
      if (user && user.actsLeft > 0 && clock.now() < user.trustedUntil) {
        user.actsLeft -= 1;
        emit('erased');
      } else emit('denied');
    },
    view() {
      if (!user) return 'out';
      return user.isWarned ? 'warned' : 'in';
    },
  };
}
