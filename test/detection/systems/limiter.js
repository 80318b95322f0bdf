// A token bucket that refills by arithmetic, and bans a caller who keeps on asking.
const CAPACITY = 4;
const REFILL_MS = 2000;
const STRIKES = 3;
const BAN_MS = 15000;

export function create(clock, emit) {
  let tokens = CAPACITY;
  let filledAt = clock.now();
  let strikes = 0;
  let bannedUntil = null;

  const isBanned = () => bannedUntil !== null && clock.now() < bannedUntil;

  function refill() {
    const earned = Math.floor((clock.now() - filledAt) / REFILL_MS);
    tokens = Math.min(CAPACITY, tokens + earned);
    filledAt = tokens === CAPACITY ? clock.now() : filledAt + earned * REFILL_MS;
  }

  return {
    ask(cost) {
      if (isBanned()) return;
      refill();
      if (cost <= tokens) {
        tokens -= cost;
        strikes = 0;
        emit('granted');
        return;
      }
      emit('refused');
      strikes += 1;
      if (strikes < STRIKES) return;
      strikes = 0;
      bannedUntil = clock.now() + BAN_MS;
    },
    pardon() {
      if (!isBanned()) return;
      bannedUntil = null;
      tokens = CAPACITY;
    },
    view: isBanned,
  };
}
