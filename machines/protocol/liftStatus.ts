import { LIFT_DEFAULTS, OPTIONAL_KEYS, STATE_FACTS } from './lift';
import { requiredFields, type LiftState, type LiftStatus, type ReplicatedContext } from './liftSchemas';

// Filling in a copy of this keeps a status compact. V8 makes a hash table of one that is built key by key.
const BLANK_STATUS: Record<string, unknown> = Object.fromEntries(
  ['revision', 'state', ...Object.keys(requiredFields)].map((key) => [key, null]),
);

export function liftStatus(revision: number, state: LiftState, context: ReplicatedContext): LiftStatus {
  const status = Object.assign({}, BLANK_STATUS);
  status.revision = revision;
  status.state = state;
  for (const key in requiredFields) status[key] = context[key as keyof typeof requiredFields];
  for (const key of OPTIONAL_KEYS) {
    // The chart remembers its last lantern behind shut doors, where nobody sees one.
    if (key === 'lantern' && STATE_FACTS[state].doorsClosed) continue;
    const value = context[key];
    if (Array.isArray(value) ? value.length > 0 : value !== LIFT_DEFAULTS[key]) status[key] = value;
  }
  if (context.load > 0) status.full = context.full;
  return status as LiftStatus;
}
