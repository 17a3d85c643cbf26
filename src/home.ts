// Apart from folders.ts, whose library would slow the start of every command.
import { homedir } from 'node:os';

/** A shell expands `~` only at the start of a word, and a form never does. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());
