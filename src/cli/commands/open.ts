import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { note } from '../output.ts';
import { asLead } from '../project.ts';
import { serve } from './serve.ts';

export const openCommand: Command = new Command('open')
  .description(
    'open the studio: a desktop window, or the browser where Electron cannot run (the default command)',
  )
  .argument('[project]')
  .option('--browser', 'use the browser even where Electron can run')
  .allowExcessArguments()
  .action(async (project: string | undefined, { browser }: { browser?: boolean }) => {
    // A wrong path or a mistyped command is reported here, not in a window.
    if (
      project !== undefined &&
      (openCommand.args.length > 1 || (/^[a-z-]+$/.test(project) && !existsSync(project)))
    ) {
      openCommand.error(`kireme: "${project}" is not a command. "kireme --help" lists them.`);
    }
    if (project !== undefined) await asLead(project, () => {});
    const { hasDisplay, runDesktop } = await import('../desktop.ts');
    const obstacle = browser ? null : await runDesktop(project);
    if (!browser && obstacle === null) return;
    if (obstacle)
      note(
        `Electron cannot run here (${obstacle}), so the studio is served to your browser at this address:`,
      );
    const url = await serve({ project });
    if (!hasDisplay()) return;
    const { default: open } = await import('open');
    await open(url).catch(() => note('Open that address in your browser.'));
  });
