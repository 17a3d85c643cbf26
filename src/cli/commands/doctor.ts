import { Command } from 'commander';
import { jsonOption } from '../options.ts';
import { print } from '../output.ts';

export const doctorCommand = new Command('doctor')
  .description('try each back end, and say why it can or cannot run')
  .addOption(jsonOption())
  .action(async (flags: { json?: boolean }) => {
    const { probeBackends } = await import('../../training/backends/probe.ts');
    print({ backends: await probeBackends() }, flags, ({ backends }) =>
      backends.map(
        ({ name, available, reason }) =>
          `${name.padEnd(8)}${(available ? 'available' : 'unavailable').padEnd(13)}${reason.en}`,
      ),
    );
  });
