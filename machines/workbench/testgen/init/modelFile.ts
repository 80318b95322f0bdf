import type { AnyStateMachine } from 'xstate';
import { chartGraph } from '../../graph';
import { literal, stringLiteral } from '../literal';
import type { Sources } from '../testFile';
import type { Bounds, Draft } from './draft';

function stateKeyLines(bounds: Bounds): string[] {
  if (bounds.size === 0) return [];
  return [
    '// These keys take too many values to try. Situations that differ only past a bound count as one.',
    'stateKey: ({ context }) => ({',
    '  ...context,',
    ...[...bounds].map(
      ([key, most]) => `  ${key}: ${most === null ? 'null' : `upTo(context.${key}, ${most})`},`,
    ),
    '}),',
  ];
}

function upToLines(typed: boolean): string[] {
  return [
    ...(typed
      ? [
          "/** A number, or a list's length, up to a bound. */",
          'const upTo = (value: unknown, most: number): number =>',
        ]
      : [
          "/** @type {(value: unknown, most: number) => number} A number, or a list's length, up to a bound. */",
          'const upTo = (value, most) =>',
        ]),
    '  Math.max(-most, Math.min(most, Array.isArray(value) ? value.length : Number(value)));',
    '',
  ];
}

function adapterLines(machine: AnyStateMachine, { events }: Draft['samples']): string[] {
  const heard = chartGraph(machine).transitions.map(({ event }) => event);
  const hears = (prefix: string): boolean => heard.some((event) => event.startsWith(prefix));
  const types = new Set((typeof events === 'object' ? events : []).map(({ type }: { type: string }) => type));
  const method = (head: string, job: string): string[] => [`  ${head} {`, `    // ${job}`, '  },'];
  return [
    'To test your real system, fill this in. Without an adapter, the tests drive the machine itself.',
    'adapter: {',
    ...method('start(input)', 'Return a fresh system.'),
    '  send(system, event) {',
    '    switch (event.type) {',
    ...[...types].flatMap((type) => [`      case ${stringLiteral(type)}:`, '        break;']),
    '    }',
    '  },',
    ...(hears('xstate.after') ? method('wait(system, ms)', 'Let time pass, best on a fake clock.') : []),
    ...(hears('xstate.done.actor')
      ? method('resolve(system, actor, output)', "End the actor's work well.")
      : []),
    ...(hears('xstate.error.actor')
      ? method('reject(system, actor, error)', "Make the actor's work fail.")
      : []),
    ...method('check(system, { state })', 'Throw if the system is not in this state.'),
    '},',
  ].map((line) => `// ${line}`);
}

/** The source of a first model. It imports only types, so loading it runs nothing. */
export function modelFile(
  machine: AnyStateMachine,
  { samples, references, bounds }: Draft,
  { machine: { from, name }, factory, typed }: Pick<Sources, 'machine' | 'factory' | 'typed'>,
): string {
  const module = stringLiteral(from);
  const local = factory ? 'makeMachine' : 'machine';
  const exported = typed ? `typeof ${local}` : `typeof import(${module}).${name}`;
  const type = `TestModel<${factory ? `Awaited<ReturnType<${exported}>>` : exported}>`;
  const head = typed
    ? [
        "import type { TestModel } from 'hoistway/inspect';",
        `import type ${name === 'default' ? local : name === local ? `{ ${local} }` : `{ ${name} as ${local} }`} from ${module};`,
        '',
      ]
    : [];
  const declaration = typed
    ? [`export const model: ${type} = {`]
    : [`/** @type {import('hoistway/inspect').${type}} */`, 'export const model = {'];
  const parts = [
    ...Object.entries(samples).map(([part, value]) => `${part}: ${literal(value, '  ', references)},`),
    ...stateKeyLines(bounds),
    ...adapterLines(machine, samples),
  ];
  return [
    '// A model for `hoistway testgen --model`. Its samples are a start: edit them freely.',
    ...(typed ? head : ['']),
    ...([...bounds.values()].some((most) => most !== null) ? upToLines(typed) : []),
    ...declaration,
    ...parts.map((line) => `  ${line}`),
    '};',
    '',
  ].join('\n');
}
