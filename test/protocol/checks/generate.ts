// Turns the schemas that a client needs into calls of machines/protocol/check.ts, by way of JSON Schema.
import { format, resolveConfig } from 'prettier';
import * as z from 'zod/mini';
import * as parts from '../../../machines/protocol/check';
import {
  compartmentInfoSchema,
  compartmentStatusSchema,
} from '../../../machines/protocol/compartmentSchemas';
import { liftInfoSchema, liftStatusSchema } from '../../../machines/protocol/liftSchemas';
import { clientSchemas, serverSchemas } from '../../../machines/protocol/messageSchemas';
import { consoleOutputSchema, reportSchemas } from '../../../machines/protocol/reports';
import { resultSchema } from '../../../machines/protocol/resultSchema';

export const GENERATED = 'machines/protocol/checks.generated.ts';

const only = (schemas, ...names) => Object.fromEntries(names.map((name) => [name, schemas[name]]));

/** Each export, with its type and its schema or schemas. */
export const SOURCES = {
  liftInfoCheck: ['Check<LiftInfo>', liftInfoSchema],
  liftStatusCheck: ['ObjectCheck<LiftStatus>', liftStatusSchema],
  compartmentInfoCheck: ['Check<CompartmentInfo>', compartmentInfoSchema],
  compartmentStatusCheck: ['ObjectCheck<CompartmentStatus>', compartmentStatusSchema],
  resultCheck: ['Check<Result>', resultSchema],
  consoleOutputCheck: ['Check<ConsoleOutput>', consoleOutputSchema],
  serverChecks: ['{ [Name in keyof ServerMessages]: Check<ServerMessages[Name]> }', serverSchemas],
  clientChecks: [null, only(clientSchemas, 'request', 'exec', 'report', 'subscribe')],
  reportChecks: [
    "{ [Name in Exclude<ReportName, 'vehicles'>]: Check<Report<Name>> }",
    only(reportSchemas, 'audit', 'players', 'profiles', 'changes', 'scripts'),
  ],
};

const TYPE_IMPORTS = `import type { CompartmentInfo, CompartmentStatus } from './compartment';
import type { LiftInfo, LiftStatus } from './lift';
import type { ServerMessages } from './messages';
import type { ConsoleOutput, Report, ReportName } from './reports';
import type { Result } from './result';`;

const KEYWORDS = new Set(
  `$schema description type const enum anyOf oneOf properties required additionalProperties propertyNames
  items prefixItems minimum maximum minLength maxLength minItems maxItems`.split(/\s+/),
);

const call = (name, ...args) => `${name}(${args.join(',')})`;
const literal = (entries) => `{${entries.map(([key, code]) => `${JSON.stringify(key)}:${code}`).join(',')}}`;

function bounded(code, least, most) {
  if (most !== undefined) return call('between', code, least ?? -Infinity, most);
  return least === undefined ? code : call('between', code, least);
}

const optionsOf = (node) =>
  node.anyOf?.flatMap(optionsOf) ??
  (Array.isArray(node.type) ? node.type.map((type) => ({ ...node, type })) : [node]);

function union(options) {
  const codes = options.filter(({ type }) => type !== 'null').map((option) => [option.type, codeOf(option)]);
  // Where any text will do, the known ones need no listing.
  const takesText = codes.some(([, code]) => code === 'text');
  const kept = codes.flatMap(([type, code]) =>
    takesText && type === 'string' && code !== 'text' ? [] : code,
  );
  const code = kept.length === 1 ? kept[0] : call('either', ...kept);
  return codes.length < options.length ? call('nullable', code) : code;
}

function shapeOf({ properties = {}, required = [] }, without) {
  const field = (key, code) => {
    if (required.includes(key)) return code === 'anything' ? 'present' : code;
    return code === 'anything' ? code : call('optional', code);
  };
  const fields = Object.entries(properties).filter(([key]) => key !== without);
  return literal(fields.map(([key, node]) => [key, field(key, codeOf(node))]));
}

function variants(options) {
  const [key] = Object.keys(options[0].properties);
  if (
    options.some((one) => one.additionalProperties !== false || typeof one.properties[key].const !== 'string')
  )
    throw new Error('The client can check only a discriminated union of strict objects, by their first key.');
  const shapes = options.map((option) => [option.properties[key].const, shapeOf(option, key)]);
  return call('variants', JSON.stringify(key), literal(shapes));
}

const unlessSafeEnd = (bound) => (Math.abs(bound) === Number.MAX_SAFE_INTEGER ? undefined : bound);

const BY_TYPE = {
  boolean: () => 'flag',
  string: (node) => bounded('text', node.minLength, node.maxLength),
  number: (node) => bounded('number', node.minimum, node.maximum),
  integer: (node) => bounded('whole', unlessSafeEnd(node.minimum), unlessSafeEnd(node.maximum)),
  array({ items, prefixItems, minItems, maxItems }) {
    if (!prefixItems) return bounded(call('list', codeOf(items)), minItems, maxItems);
    if (minItems !== prefixItems.length)
      throw new Error('The client cannot check a tuple with optional items.');
    return call('list', items ? codeOf(items) : 'null', ...prefixItems.map(codeOf));
  },
  object(node) {
    const { propertyNames, additionalProperties: others } = node;
    if (!propertyNames)
      return call('object', shapeOf(node), ...(others === undefined ? [] : [others && codeOf(others)]));
    if (codeOf(propertyNames) !== 'text') throw new Error("The client cannot check a record's keys.");
    return call('record', codeOf(others));
  },
};

function codeOf(node) {
  const unknown = Object.keys(node).find((keyword) => !KEYWORDS.has(keyword));
  if (unknown) throw new Error(`The client cannot check "${unknown}".`);
  if (node.oneOf) return variants(node.oneOf);
  const options = optionsOf(node);
  if (options.length > 1) return union(options);
  const values = node.enum ?? ('const' in node && [node.const]);
  if (values) return call('oneOf', ...values.map((value) => JSON.stringify(value)));
  return node.type ? BY_TYPE[node.type](node) : 'anything';
}

/** JSON Schema leaves these out without a word. */
function refuseCode({ zodSchema: { def } }) {
  if (def.type === 'pipe' || def.checks?.some((check) => check.def?.check === 'custom'))
    throw new Error('The client cannot check a refinement or a transform.');
}

export const codeFor = (schema) => codeOf(z.toJSONSchema(schema, { io: 'input', override: refuseCode }));

export async function generate() {
  const named = [];
  const lines = Object.entries(SOURCES).map(([name, [type, source]]) => {
    const whole =
      source instanceof z.ZodMiniType
        ? codeFor(source)
        : literal(Object.entries(source).map(([key, schema]) => [key, codeFor(schema)]));
    const code = named.reduce((rest, [known, itsCode]) => rest.replaceAll(itsCode, known), whole);
    named.push([name, code]);
    return `export const ${name} = ${code}${type ? ` as ${type}` : ''};`;
  });
  const body = lines.join('\n\n');
  const used = Object.keys(parts).filter((name) => new RegExp(`(?<!["\\w])${name}(?!["\\w])`).test(body));
  const source = `// Written from the zod schemas by \`npm run generate:checks\`. Change those, not this.
import { ${used.toSorted().join(', ')}, type Check, type ObjectCheck } from './check';
${TYPE_IMPORTS}

${body}`;
  return format(source, { ...(await resolveConfig(GENERATED)), filepath: GENERATED });
}
