import { deepFreeze } from '../readonly';
import type { LiftDefinition } from './building';

/** Bounds what is remembered. Past it we start again, which costs only some sharing. */
const MAX_REMEMBERED_CHARACTERS = 2_000_000;

const byJson = new Map<string, object>();
const handedOut = new WeakSet<object>();
let characters = 0;

/** One frozen object for all plain values that are equal. Most lifts of a big world are alike in most parts. */
export function shared<Value extends object>(value: Value): Value {
  if (handedOut.has(value)) return value;
  const json = JSON.stringify(value);
  const known = byJson.get(json);
  if (known) return known as Value;
  characters += json.length;
  if (characters > MAX_REMEMBERED_CHARACTERS) {
    byJson.clear();
    characters = json.length;
  }
  byJson.set(json, deepFreeze(value));
  handedOut.add(value);
  return value;
}

/** An equal definition that takes a fraction of the memory. It also leaves out any key that is not a definition's. */
export function withSharedParts(lift: LiftDefinition): LiftDefinition {
  const {
    id,
    bucket,
    engineEntity,
    bank,
    park,
    capacity,
    profile,
    initialFloor,
    recallFloor,
    initialScript,
    shaft,
  } = lift;
  return {
    id,
    bucket,
    engineEntity,
    bank,
    ...(park && { park }),
    capacity,
    profile,
    initialFloor,
    ...(recallFloor !== undefined && { recallFloor }),
    ...(initialScript !== undefined && { initialScript }),
    shaft: handedOut.has(shaft.up) ? shaft : { base: shaft.base, up: shared(shaft.up), length: shaft.length },
    cabin: shared(lift.cabin),
    floors: shared(lift.floors),
  };
}
