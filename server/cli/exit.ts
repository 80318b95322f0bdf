/** A check failed, or the server refused the command. */
export const EXIT_FAILED = 1;
export const EXIT_BAD_INPUT = 2;
