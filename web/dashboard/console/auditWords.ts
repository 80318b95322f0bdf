import { isRecord } from '../../../machines/building/reader/scalars';
import type { Command } from '../../../machines/protocol/command';

/** A pair is for a `value` that is true and one that is false. Fields that a phrase leaves out follow it. */
type Phrase = string | readonly [on: string, off: string];

const PHRASES: Partial<Record<Command['do'] | 'startTraffic' | 'stopTraffic', Phrase>> = {
  goto: 'Send {lift} to floor {floor}',
  call: 'Call {lift} to floor {floor}',
  hall: 'Call bank {bank} to floor {floor}, going {direction}',
  cancelHall: 'Cancel the {direction} call of bank {bank} at floor {floor}',
  cancel: 'Cancel floor {floor} of {lift}',
  teleport: 'Teleport {lift} to floor {floor}',
  pause: 'Pause {lift}',
  resume: 'Resume {lift}',
  stop: 'Stop {lift}',
  divert: 'Divert {lift} to floor {floor}',
  clear: 'Clear the floors of {lift}',
  holdDoors: ['Hold the doors of {lift}', 'Release the doors of {lift}'],
  closeDoors: 'Close the doors of {lift}',
  obstruct: ['Obstruct the doors of {lift}', 'Clear the doorway of {lift}'],
  lockFloor: ['Lock floor {floor} of {lift}', 'Unlock floor {floor} of {lift}'],
  service: 'Set the service of {lift} to {value}',
  reserve: 'Reserve {lift} for {holder}',
  release: 'Release {lift} from {holder}',
  alarm: ['Raise the fire alarm', 'End the fire alarm'],
  script: 'Set the script of {lift} to {name}',
  signal: 'Signal {event} to {lift}',
  power: ['Switch on {lift}', 'Switch off {lift}'],
  lock: ['Lock {lift}', 'Unlock {lift}'],
  interaction: ['Switch on the buttons of {lift}', 'Switch off the buttons of {lift}'],
  load: 'Report {value} aboard {lift}',
  remove: 'Remove {lift}',
  adopt: 'Adopt a lift: {definition}',
  define: 'Define a lift: {definition}',
  retune: 'Retune profile {profile}: {values}',
  apply: 'Apply: {changes}',
  withdraw: 'Withdraw the waiting set {set}',
  adoptCompartment: 'Add a box: {definition}',
  removeCompartment: 'Remove box {compartment}',
  toggle: 'Toggle box {compartment}',
  driver: 'Report the driver of {compartment}',
  place: 'Place {compartment} at {position}',
  speed: 'Report {compartment} at {value} m/s',
  startTraffic: 'Start traffic: {demand}',
  stopTraffic: 'Stop traffic',
};

const ADOPTED_ALREADY = 'Adopt again: {definition}. It was there already, and kept its {kept}';

const spaced = (key: string): string => key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

function fieldWords([key, value]: [string, unknown]): string {
  if (key.endsWith('Ms') && typeof value === 'number') return `${spaced(key.slice(0, -2))} ${value / 1000} s`;
  return `${spaced(key)} ${typeof value === 'object' && value ? `(${valueWords(value)})` : valueWords(value)}`;
}

function valueWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueWords).join(value.some(isRecord) ? '; ' : ', ');
  if (isRecord(value)) return Object.entries(value).map(fieldWords).join(', ');
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return typeof value === 'string' || typeof value === 'number' ? String(value) : 'none';
}

/** A logged command as a sentence. One that was cut down, or that a newer server logged, may have any shape. */
export function auditWords(what: unknown): string {
  if (!isRecord(what) || typeof what.do !== 'string') return valueWords(what);
  const verb = what.do;
  const phrase = 'kept' in what ? ADOPTED_ALREADY : new Map(Object.entries(PHRASES)).get(verb);
  const isPair = typeof phrase === 'object';
  const said = new Set(isPair ? ['do', 'value'] : ['do']);
  const template = isPair ? phrase[what.value ? 0 : 1] : phrase;
  const opening = template?.replace(/\{(\w+)\}/g, (_, key: string) => {
    said.add(key);
    return key === 'kept' ? spaced(valueWords(what.kept)) : valueWords(what[key]);
  });
  const rest = Object.entries(what).filter(([key]) => !said.has(key));
  return [
    opening ?? spaced(verb).replace(/^./, (first) => first.toUpperCase()),
    ...rest.map(fieldWords),
  ].join(', ');
}
