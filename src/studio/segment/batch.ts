import type { Message } from '../../text/message.ts';

export interface Batch {
  lines: string[];
  /** How many lines came before. */
  offset: number;
}

/** Finished output, since writing it on the main thread would keep the others waiting. */
export interface Written {
  bytes: Uint8Array;
  /** What the format could not hold. */
  losses: Message[];
}
