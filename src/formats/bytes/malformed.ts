import type { Message } from '../../text/message.ts';

/** Thrown by a parser for input that is not of its format. */
export class Malformed extends Error {
  /** @param index Which of the lines that it was given is at fault. */
  constructor(
    readonly text: Message,
    readonly index = 0,
  ) {
    super(text.en);
  }
}
