import { Command } from 'commander';
import type { Destination } from '../../destination.ts';
import { expandHome } from '../../home.ts';
import { type JsonFlag, jsonOption, overwriteOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

export const packetCommand = new Command('packet').description(
  'hand out work as a file, and merge the answers',
);

const subcommand = (usage: string, description: string) =>
  packetCommand.command(usage).description(description).addOption(jsonOption());

subcommand(
  'make <project> <name>',
  "pack a person's unfinished assignments with the model and the guidelines",
)
  .requiredOption('--out <file>', 'such as week-1.kpacket', expandHome)
  .addOption(overwriteOption())
  .option('--again', 'include what an earlier packet took to them')
  .action((path: string, name: string, flags: JsonFlag & Destination & { again?: boolean }) =>
    asLead(path, async (project) => {
      const { makePacket } = await import('../../studio/packets/make.ts');
      print(makePacket(project, { ...flags, name }), flags, (made) => [
        `Packed ${count(made.sentences, 'sentence')} for ${name} in ${made.path}.`,
      ]);
    }),
  );

subcommand('list <project>', 'list the packets that were handed out').action(
  (path: string, flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { listPackets } = await import('../../studio/packets/list.ts');
      print(listPackets(project), flags, (packets) =>
        packets.map(
          ({ at, name, finished, skipped, sentences }) =>
            `${at}\t${name}\t${finished} of ${sentences} finished, ${skipped} skipped`,
        ),
      );
    }),
);

subcommand('open <packet> <project>', 'make a packet into a new project to work in').action(
  async (file: string, path: string, flags: JsonFlag) => {
    const { openPacket } = await import('../../studio/packets/open.ts');
    print(await openPacket(file, path), flags, ({ name, sentences }) => [
      `${path} holds ${count(sentences, 'sentence')} for ${name}.`,
    ]);
  },
);

subcommand('answer <project>', "save the work done in a packet's project, to send to the lead")
  .requiredOption('--out <file>', 'such as week-1.kanswers', expandHome)
  .addOption(overwriteOption())
  .action((path: string, flags: JsonFlag & Destination) =>
    asLead(path, async (project) => {
      const { saveAnswers } = await import('../../studio/packets/answer.ts');
      print(saveAnswers(project, flags), flags, ({ finished, sentences }) => [
        `Saved ${flags.out}, with ${finished} of ${count(sentences, 'sentence')} finished.`,
      ]);
    }),
  );

subcommand('merge <project> <answers...>', 'merge answers; if one file is refused, none is merged').action(
  (path: string, files: string[], flags: JsonFlag) =>
    asLead(path, async (project, lead) => {
      const { mergeAnswers } = await import('../../studio/packets/merge.ts');
      const results = project.write(() =>
        files.map((file) => ({ file, ...mergeAnswers(project, lead, file) })),
      );
      for (const { file, name, overridden, missing } of results) {
        if (overridden)
          note(
            `${file}: in ${count(overridden, 'sentence')}, ${name}'s edits in this project differ and stay.`,
          );
        if (missing)
          note(
            `${file}: ${count(missing, 'answer')} left out, as the import was undone. Bring it back and merge again.`,
          );
      }
      print(results, flags, () =>
        results.map(({ file, name, answers, fresh, finished, flagged }) =>
          fresh
            ? `${file}: ${count(fresh, 'new answer')} from ${name}; ${finished} finished, ${flagged} flagged.`
            : `${file}: ${answers ? 'nothing new' : `no answers; ${name} saved it before doing any sentence`}.`,
        ),
      );
    }),
);
