import { Command } from 'commander';
import type { AssignOptions } from '../../studio/team/assign.ts';
import { SPLITS } from '../../text/corpus.ts';
import { choice, type JsonFlag, numberIn } from '../options.ts';
import { count, note, print, terminalJob } from '../output.ts';
import { asLead, subcommandsOf } from '../project.ts';

export const teamCommand = new Command('team').description(
  'manage people, their invitations and their assignments',
);

const subcommand = subcommandsOf(teamCommand);
const people = () => import('../../studio/people.ts');
const assignments = () => import('../../studio/team/assign.ts');

subcommand('list', 'list the people, and how far each has come').action((path: string, flags: JsonFlag) =>
  asLead(path, async (project) => {
    const { Workspace } = await import('../../studio/cache/workspace.ts');
    print((await people()).listMembers(new Workspace(project)), flags, (members) =>
      members.map(({ name, role, invitedAt, assigned, done, blind, skipped }) =>
        [
          name,
          role === 'lead' ? 'lead' : invitedAt ? 'invited' : 'not invited',
          `${done} of ${assigned} done, ${blind} blind, ${skipped} skipped`,
        ].join('\t'),
      ),
    );
  }),
);

subcommand('add', 'add annotators')
  .argument('<names...>')
  .action((path: string, names: string[], flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { addPerson } = await people();
      const added = project.write(() => names.map((name) => addPerson(project, name).name));
      print({ added }, flags, () => [`Added ${added.join(', ')}.`]);
    }),
  );

subcommand('rename', "change a person's name")
  .argument('<name>')
  .argument('<new-name>')
  .action((path: string, name: string, to: string, flags: JsonFlag) =>
    asLead(path, async (project) => {
      (await people()).renamePerson(project, name, to);
      print({ from: name, to }, flags, () => [`${name} is now ${to}.`]);
    }),
  );

subcommand('invite', "print a person's new invitation, which ends any earlier one")
  .argument('<name>')
  .action((path: string, name: string, flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { getSetting } = await import('../../project/settings.ts');
      const invitation = (await people()).invite(project, name, getSetting(project, 'teamOrigin'));
      if (!invitation.url)
        note('This project has not been served to a team yet. Put its address before this:');
      print(invitation, flags, ({ url, token }) => [url ?? `/?token=${token}`]);
    }),
  );

subcommand('revoke', "end a person's access at once; their work stays")
  .argument('<name>')
  .action((path: string, name: string, flags: JsonFlag) =>
    asLead(path, async (project) => {
      (await people()).revoke(project, name);
      print({ revoked: name }, flags, () => [`${name} has no invitation now.`]);
    }),
  );

subcommand('assign', 'share out sentences, some of them blind to two people')
  .argument('<names...>')
  .requiredOption('--sentences <n>', 'how many different sentences in all', numberIn(1, 10_000))
  .option(
    '--overlap <percent>',
    'the share that is annotated twice; 10 unless only one person is named',
    numberIn(0, 100, { whole: false }),
  )
  .option('--everyone', 'give the overlap to all who are named, not to pairs')
  .option('--random', 'draw train sentences at random, not by doubt')
  .addOption(choice('--split <name>', 'take only from this split', SPLITS))
  .option('--source <n>', 'take only from this import', numberIn(1, 2 ** 31))
  .action(
    (
      path: string,
      names: string[],
      flags: JsonFlag & Pick<AssignOptions, 'sentences'> & Partial<AssignOptions>,
    ) =>
      asLead(path, async (project, lead) => {
        const options = { overlap: names.length > 1 ? 10 : 0, ...flags, people: names };
        const result = await (await assignments()).assign(project, lead, options, terminalJob);
        if (result.sentences < flags.sentences)
          note(`Only ${count(result.sentences, 'sentence')} could be assigned.`);
        print(result, flags, ({ sentences, blind, people }) => [
          `Assigned ${count(sentences, 'sentence')}, ${blind} of them blind.`,
          ...people.map((person) => `${person.name}\t${person.sentences}`),
        ]);
      }),
  );

subcommand('withdraw', 'take back what a person has yet to finish')
  .argument('<name>')
  .action((path: string, name: string, flags: JsonFlag) =>
    asLead(path, async (project, lead) => {
      print((await assignments()).withdraw(project, lead, name), flags, ({ sentences }) => [
        `Took back ${count(sentences, 'sentence')}.`,
      ]);
    }),
  );
