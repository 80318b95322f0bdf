// What `testgen` tells its user.
import { counted, listOf, printable } from '../../../machines/building/reader/wording';
import type { Growth } from '../../../machines/workbench/testgen/growth';
import type { TestSuite } from '../../../machines/workbench/testgen/suite';
import { coverageText } from '../../../machines/workbench/testgen/testFile';

interface Written extends TestSuite {
  readonly testCount: number;
}

function casesText({ tests, cases, allCasesCounted }: TestSuite): string[] {
  const [left, atLeast] = [cases.total - cases.covered, allCasesCounted ? '' : 'at least '];
  if (tests.some(({ given }) => given)) {
    const rest =
      left > 0 && allCasesCounted ? ' The chart throws on the others, or the limit cut them off.' : '';
    return [
      `They try ${cases.covered.toLocaleString('en-US')} of ${atLeast}${counted(cases.total, 'case')}.${rest}`,
    ];
  }
  if (left === 0) return [];
  return [
    `They leave ${atLeast}${left.toLocaleString('en-US')} of ${counted(cases.total, 'case')} untested, such as events that must change nothing. --cover complete tests them.`,
  ];
}

export function summary(suite: Written, { out, to }: { readonly out: string; readonly to?: string }): string {
  const { tests, testCount, uncovered } = suite;
  const moves = counted((tests[0]?.steps.length ?? 1) - 1, 'move');
  return [
    ...(to === undefined
      ? [
          `Wrote ${counted(testCount, 'test')} to ${out}, covering ${coverageText(suite)}.`,
          ...casesText(suite),
        ]
      : [
          testCount > 0
            ? `Wrote the shortest path to ${to}, of ${moves}, to ${out}.`
            : `No path reaches ${to}, so nothing was written.`,
        ]),
    ...(uncovered.length > 0 ? ['Not covered:'] : []),
    ...uncovered.map(({ id, message }) => `  ${id}  ${message}`),
  ]
    .map(printable)
    .join('\n');
}

function stateKeyFor({ key, example }: Growth): string {
  const name = /^context\.([\w$]+)$/.exec(key)?.[1];
  if (name === undefined) return 'Math.min(context.count, 3)';
  const size =
    Array.isArray(example) || typeof example === 'string'
      ? `${key}.length`
      : typeof example === 'number'
        ? key
        : null;
  return `({ ...context, ${name}: ${size === null ? 'null' : `Math.min(${size}, 3)`} })`;
}

export function boundingAdvice({ growth }: TestSuite, limit: number): string {
  const keys = growth.map(({ key, values }) => `${key} (${values} or more values)`);
  const inContext = growth.find(({ key }) => key.startsWith('context'));
  return [
    `The search stopped at its limit of ${limit} steps: the state space is endless or very large.`,
    ...(keys.length > 0 ? [`What keeps growing is ${listOf(keys, 'and')}.`] : []),
    ...(inContext
      ? [
          'Bound it with a stateKey in a model (--model), as in',
          `  stateKey: ({ context }) => ${stateKeyFor(inContext)}`,
        ]
      : ["Bound it by leaving counters, times and lists out of the model's stateKey,"]),
    'or give fewer event samples, or raise --limit.',
  ].join('\n');
}
