import { inspect } from 'node:util';
import { printError } from '../terminal.ts';
import { forCommandLine, toFailure } from '../text/message.ts';
import { program } from './program.ts';

program.parseAsync().catch((error: unknown) => {
  // A reader such as `head` may close the pipe early, which is no failure.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') process.exit(0);
  const { text, code } = toFailure(error);
  printError(`kireme: ${forCommandLine(text)}`);
  if (code === 'internal') printError(inspect(error));
  process.exitCode = 1;
});
