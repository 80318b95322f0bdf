/** The only source of time for server and client. It is monotonic, in milliseconds. */
export interface Clock {
  now(): number;
  /** Calls back once. Returns the function that cancels. */
  after(delayMs: number, callback: () => void): () => void;
}
