import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { expandHome } from '../../home.ts';
import type { Backup } from '../../project/backups.ts';
import { type JsonFlag, jsonOption, overwriteOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

export const checkCommand = new Command('check')
  .description('read a whole project, and report any damage')
  .argument('<project>')
  .addOption(jsonOption())
  .action((path: string, flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { checkProject } = await import('../../studio/safety.ts');
      const { faults } = await checkProject(project);
      print({ ok: !faults.length, faults }, flags, () =>
        faults.length ? faults.map(({ en }) => en) : [`${path} is sound.`],
      );
      if (!faults.length) return;
      note(`To go back to a backup: kireme restore ${path}`);
      process.exitCode = 1;
    }),
  );

export const backupCommand = new Command('backup')
  .description('back a project up now, even while it is in use')
  .argument('<project>')
  .option('--out <file>', 'write a copy here, not among the backups', expandHome)
  .addOption(overwriteOption())
  .addOption(new Option('--delete <backup>', 'delete one that restore lists').conflicts('out'))
  .addOption(jsonOption())
  .action(async (path: string, flags: JsonFlag & { out?: string; overwrite?: boolean; delete?: string }) => {
    if (flags.delete) {
      (await import('../../studio/safety.ts')).removeBackup(resolve(flags.delete));
      return print({ deleted: flags.delete }, flags, ({ deleted }) => [`Deleted ${deleted}.`]);
    }
    const { backUp, copyProject } = await import('../../project/backups.ts');
    await asLead(path, (project) => {
      if (flags.out) copyProject(project, { ...flags, out: flags.out });
      print({ path: flags.out ?? backUp(project, 'manual').path }, flags, (made) => [made.path]);
    });
  });

const describeHoldings = ({ holds }: Backup) =>
  holds
    ? `${count(holds.sentences, 'sentence')}, ${holds.annotated.toLocaleString('en')} annotated, ${count(holds.models, 'model')}`
    : 'unreadable';

export const restoreCommand = new Command('restore')
  .description("list a project's backups, or make one of them into a new project beside it")
  .argument('<project>', 'which may be damaged or gone')
  .argument('[backup]', 'the path of one that is listed')
  .addOption(jsonOption())
  .action(async (path: string, backup: string | undefined, flags: JsonFlag) => {
    const { backupsOf, listBackups } = await import('../../project/backups.ts');
    const { restoreBackup } = await import('../../studio/safety.ts');
    if (backup) return print({ path: restoreBackup(resolve(backup)) }, flags, (restored) => [restored.path]);
    const backups = await asLead(path, backupsOf).catch(() => listBackups(path));
    if (!backups.length) note(`${path} has no backups here.`);
    print(backups, flags, () =>
      backups.map((one) => [one.at, one.reason, one.path, describeHoldings(one)].join('\t')),
    );
  });
