import { Command } from 'commander';
import { forCommandLine } from '../../text/message.ts';
import { jsonOption } from '../options.ts';
import { print } from '../output.ts';

const line = (name: string, state: string, text: string) => name.padEnd(8) + state.padEnd(13) + text;

export const doctorCommand = new Command('doctor')
  .description('try each back end, and say why it can or cannot run')
  .option('--binding <folder>', 'from now on, use the tfjs-node or tfjs-node-gpu that you installed there')
  .option('--no-binding', 'forget that folder')
  .addOption(jsonOption())
  .action(async (flags: { binding?: string | false; json?: boolean }) => {
    const { setBindingFolder } = await import('../../training/backends/native-build.ts');
    const { diagnose } = await import('../../training/backends/probe.ts');
    if (flags.binding !== undefined) setBindingFolder(flags.binding || null);
    print(await diagnose(), flags, ({ backends, auto, binding }) => [
      ...backends.map(({ name, available, reason }) =>
        line(name, available ? 'available' : 'unavailable', forCommandLine(reason)),
      ),
      line('auto', '', forCommandLine(auto)),
      ...(binding ? [`Bindings are looked for first in ${binding}.`] : []),
    ]);
  });
