import type { Command } from '../../../../machines/protocol/command';

/** A command that cannot be undone. It is fixed when asked, so it cannot pass to another lift meanwhile. */
export interface Question {
  readonly command: Command;
  readonly verb: string;
  /** What follows the verb, such as "A to Roof". */
  readonly object: string;
  readonly consequence: string;
}
