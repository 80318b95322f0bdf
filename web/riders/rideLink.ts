import { readAnswer } from '../../machines/protocol/reports';
import type { Result } from '../../machines/protocol/result';
import { joinedSchema, type Joined, type RideRequest } from '../../machines/rider/messages';
import type { Client } from '../client/api';
import { askOnce } from '../client/extension';

export const ask = (client: Client, request: RideRequest, answer: (result: Result) => void): void =>
  askOnce(client, ['ride', request], answer);

export function askToJoin(client: Client, key: string, answer: (result: Result<Joined>) => void): void {
  ask(client, { do: 'join', key }, (result) => answer(readAnswer(joinedSchema, result)));
}
