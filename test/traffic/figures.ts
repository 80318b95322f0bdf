// Prints the tables behind the figures of docs/traffic.md, and exits with 1 if a target is missed.
import { PATTERN_NAMES } from '../../machines/bank/traffic';
import { summarise } from '../../server/engine/traffic/passengers';
import { journeysUnder, OFFICES } from './dispatchers';
import { measureRoundTrip, UP_PEAK_BUILDINGS } from './roundTrip';
import { playChallenge } from './saga';
import { CHALLENGES } from './sagaChallenges';

const SAGA_SEEDS = 50;
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const head = (...titles) => (console.log(), row(...titles), row(...titles.map(() => '---')));
const percent = (share) => `${(share * 100).toFixed(1)}%`;

function judge(isMet, target) {
  console.log(`\n${isMet ? 'Met' : 'MISSED'}: ${target}`);
  if (!isMet) process.exitCode = 1;
}

head('Floors', 'Cars', 'People', 'Formula (s)', 'Measured (s)', 'Difference');
const errors = UP_PEAK_BUILDINGS.map((building) => {
  const { formulaS, measuredS } = measureRoundTrip(building, 300);
  row(
    building.floors,
    building.cars,
    building.people,
    formulaS.toFixed(1),
    measuredS.toFixed(1),
    percent(measuredS / formulaS - 1),
  );
  return Math.abs(measuredS / formulaS - 1);
});
judge(Math.max(...errors) <= 0.05, 'round trips within 5% of the formula');

head('Floors', 'Cars', 'Pattern', 'Mean, `eta`', 'Mean, `nearest`', '95th, `eta`', '95th, `nearest`');
const pooled = { eta: [], nearest: [] };
for (const office of OFFICES) {
  for (const pattern of PATTERN_NAMES) {
    const [eta, nearest] = Object.keys(pooled).map((name) => {
      const journeys = [1, 2, 3].flatMap((seed) => journeysUnder(name, office, pattern, seed, 30));
      pooled[name].push(...journeys);
      return summarise(journeys);
    });
    row(
      office.floors,
      office.cars,
      pattern,
      ...[eta.meanWaitS, nearest.meanWaitS, eta.p95WaitS, nearest.p95WaitS].map((s) => s.toFixed(1)),
    );
  }
}
const [eta, nearest] = Object.values(pooled).map(summarise);
row(
  'All',
  '',
  '',
  ...[eta.meanWaitS, nearest.meanWaitS, eta.p95WaitS, nearest.p95WaitS].map((s) => s.toFixed(1)),
);
const gain = 1 - eta.meanWaitS / nearest.meanWaitS;
judge(
  gain >= 0.2 && eta.p95WaitS <= nearest.p95WaitS,
  `a mean wait 20% under nearest (${percent(gain)}), and no worse a 95th percentile`,
);

head('Challenge', 'Floors', 'Cars', 'Goal', `Seeds passed, of ${SAGA_SEEDS}`);
const passed = CHALLENGES.filter((challenge) => {
  const { id, floors, cars, deliver, seconds, moves, wait } = challenge;
  const count = Array.from({ length: SAGA_SEEDS }, (_, seed) => playChallenge(challenge, seed + 1)).filter(
    Boolean,
  ).length;
  const limits = [
    seconds && `in ${seconds} s`,
    moves && `in ${moves} moves`,
    wait && `none over ${wait} s`,
  ].filter(Boolean);
  row(id, floors, cars, `${deliver} ${limits.join(', ')}`, count);
  return count >= SAGA_SEEDS / 2;
});
judge(passed.length >= 12, `12 challenges passed on half of the seeds (${passed.length})`);
