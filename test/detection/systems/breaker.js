// A circuit breaker that keeps no timer: it reads the clock when it is asked.
const FAILURES_TO_TRIP = 3;
const TRIALS_TO_CLOSE = 2;
const FIRST_REST_MS = 10000;
const LONGEST_REST_MS = 40000;

export function create(clock, emit) {
  let mode = 'closed';
  let failures = 0;
  let trials = 0;
  let restMs = FIRST_REST_MS;
  let trippedAt = null;

  const isResting = () => mode === 'tripped' && clock.now() - trippedAt < restMs;

  function trip() {
    mode = 'tripped';
    trippedAt = clock.now();
    trials = 0;
  }

  function reset() {
    mode = 'closed';
    failures = 0;
    restMs = FIRST_REST_MS;
  }

  function judgeTrial(works) {
    if (!works) {
      restMs = Math.min(restMs * 2, LONGEST_REST_MS);
      trip();
      return;
    }
    trials += 1;
    if (trials >= TRIALS_TO_CLOSE) reset();
  }

  function call(works) {
    if (isResting()) {
      emit('rejected');
      return;
    }
    emit('forwarded');
    if (mode === 'tripped') judgeTrial(works);
    else {
      failures = works ? 0 : failures + 1;
      if (failures >= FAILURES_TO_TRIP) trip();
    }
  }

  return { call, reset, view: () => !isResting() };
}
