import { Command } from 'commander';
import { KiremeError } from '../../text/message.ts';
import { type JsonFlag, labels } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead, subcommandsOf } from '../project.ts';

type Flags = JsonFlag & { force?: boolean };

export const tagsCommand = new Command('tags').description('list or change the tag set');

const subcommand = subcommandsOf(tagsCommand);
const FORCE = ['--force', 'also take the tags that go off the words that have them'] as const;

const load = async () => ({
  ...(await import('../../studio/search/workspace.ts')),
  ...(await import('../../studio/tags/tag-set.ts')),
});

const changeTags = (path: string, flags: Flags, change: (tags: string[]) => string[]) =>
  asLead(path, async (project, lead) => {
    const { SearchWorkspace, saveTagSet, tagSetOf } = await load();
    const workspace = new SearchWorkspace(project);
    const base = tagSetOf(project);
    const tags = [...new Set(change(base))];
    let result = await saveTagSet(workspace, lead, { base, tags, confirmed: 0 });
    let cleared = 0;
    while (!result.saved) {
      cleared = result.inUse.reduce((sum, tag) => sum + tag.count, 0);
      const list = result.inUse.map((tag) => `${tag.tag} (${tag.count})`).join(', ');
      if (!flags.force) {
        throw new KiremeError({
          en: `Words still have these tags, so nothing was changed: ${list}. To take the tags off them, add --force.`,
          ja: `次のタグは使われているため、何も変更していません: ${list}。語からも外すには --force を指定してください。`,
        });
      }
      result = await saveTagSet(workspace, lead, { base, tags, confirmed: cleared });
    }
    if (cleared) note(`Took the tag off ${count(cleared, 'word')}. "kireme undo" gives it back.`);
    print({ tags, cleared }, flags, () => [`The tag set has ${count(tags.length, 'tag')}.`]);
  });

subcommand('list', 'list the tags in order, each with the number of words that have it').action(
  (path: string, flags: Flags) =>
    asLead(path, async (project, lead) => {
      const { SearchWorkspace, tagSetOf, tagUse } = await load();
      const { inUse } = await tagUse(new SearchWorkspace(project), lead, null);
      const set = tagSetOf(project);
      const tags = set.map((tag) => inUse.find((used) => used.tag === tag) ?? { tag, count: 0 });
      const outside = inUse.filter(({ tag }) => !set.includes(tag));
      if (outside.length) note(`In use, but not in the tag set: ${outside.map(({ tag }) => tag).join(', ')}`);
      print({ tags, outside }, flags, () => tags.map((row) => `${row.tag}\t${row.count}`));
    }),
);

subcommand('add', 'add tags at the end')
  .argument('<tags...>', 'such as 名詞-病名', labels)
  .action((path: string, added: string[], flags: Flags) =>
    changeTags(path, flags, (tags) => [...tags, ...added]),
  );

subcommand('remove', 'remove tags')
  .argument('<tags...>')
  .option(...FORCE)
  .action((path: string, removed: string[], flags: Flags) =>
    changeTags(path, flags, (tags) => {
      const unknown = removed.find((tag) => !tags.includes(tag));
      if (unknown === undefined) return tags.filter((tag) => !removed.includes(tag));
      throw notInTagSet(unknown);
    }),
  );

subcommand('set', "replace the tag set with a file's tags, in their order")
  .argument('<file>', 'a tag at the start of each line; - is standard input')
  .option(...FORCE)
  .action(async (path: string, file: string, flags: Flags) => {
    const tags = (await import('../../formats/tables/lists.ts')).readTags(file);
    await changeTags(path, flags, () => tags);
  });

export const notInTagSet = (tag: string): KiremeError =>
  new KiremeError({
    en: `${tag} is not in the tag set. "kireme tags list" shows it, and "kireme tags add" adds to it.`,
    ja: `${tag} はタグセットにありません。「kireme tags list」で確認するか、「kireme tags add」で追加してください。`,
  });
