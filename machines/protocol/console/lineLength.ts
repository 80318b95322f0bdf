import { refusal, type Refusal } from '../result';

const MAX_LINE_LENGTH = 2000;

export const checkLineLength = (line: string): Refusal | null =>
  line.length > MAX_LINE_LENGTH
    ? refusal('invalid', `The line is over the limit of ${MAX_LINE_LENGTH} characters.`)
    : null;
