/** A fault in what the user gave us. Its message says all that they need, so it is shown without a stack. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}
