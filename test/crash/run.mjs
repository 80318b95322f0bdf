import { crashRounds, faultsIn } from './rounds.mjs';

const rounds = Number(process.argv[2] ?? 100);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error('Give the rounds as a whole number above 0.');
const tally = await crashRounds(rounds);
console.table({ rounds, ...tally });
process.exitCode = faultsIn(tally) === 0 ? 0 : 1;
