import { Command } from 'commander';
import { toStandardOutput } from '../../descriptors.ts';
import type { Project } from '../../project/project.ts';
import { KiremeError } from '../../text/message.ts';
import { type JsonFlag, numberIn } from '../options.ts';
import { note, print } from '../output.ts';
import { asLead, subcommandsOf } from '../project.ts';

export const guidelinesCommand = new Command('guidelines').description('read or save the guidelines');

const subcommand = subcommandsOf(guidelinesCommand);
const guidelines = () => import('../../studio/guidelines.ts');

/** Newest first, and numbered from 1 as on screen. */
async function versionsOf(project: Project) {
  const versions = (await guidelines()).guidelineVersions(project);
  return versions.map((saved, i) => ({ ...saved, version: versions.length - i }));
}

subcommand('show', 'print them as Markdown')
  .argument('[version]', 'an earlier one, from history', numberIn(1, 2 ** 31))
  .action((path: string, wanted: number | undefined, flags: JsonFlag) =>
    asLead(path, async (project) => {
      const versions = await versionsOf(project);
      const found = wanted
        ? versions.find(({ version }) => version === wanted)
        : { text: (await guidelines()).guidelinesOf(project).text, version: versions.length };
      if (!found) {
        throw new KiremeError({
          en: `The guidelines have no version ${wanted}. "kireme guidelines history" lists them.`,
          ja: `ガイドラインに版 ${wanted} はありません。「kireme guidelines history」で確認してください。`,
        });
      }
      if (!found.text) note('The guidelines are empty.');
      if (flags.json) print(found, flags, () => []);
      else toStandardOutput(Buffer.from(found.text));
    }),
  );

subcommand('history', 'list the saved versions, newest first').action((path: string, flags: JsonFlag) =>
  asLead(path, async (project) => {
    const versions = (await versionsOf(project)).map(({ text, ...rest }) => rest);
    print(versions, flags, () => versions.map(({ version, at, by }) => [version, at, by].join('\t')));
  }),
);

subcommand('save', 'save a Markdown file as the latest version')
  .argument('<file>', '- is standard input')
  .action((path: string, file: string, flags: JsonFlag) =>
    asLead(path, async (project, lead) => {
      const { readText } = await import('../../formats/tables/lists.ts');
      const { guidelinesOf, saveGuidelines } = await guidelines();
      const text = readText(file);
      const base = guidelinesOf(project).version;
      const changed = saveGuidelines(project, lead, { text, base }).version !== base;
      const version = (await versionsOf(project)).length;
      print({ version, changed }, flags, () => [
        changed ? `Saved version ${version}.` : 'The guidelines say this already.',
      ]);
    }),
  );
