import { attributesChange, wordsIn, type GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Change } from '../../project/cells.ts';
import { entryChange, listEntries } from '../../project/dictionary.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSetting, settingChange, standingSettingEntry } from '../../project/settings.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import type { Span } from '../../text/gaps.ts';
import { overlayFields } from '../../text/gold-fields.ts';
import { KiremeError } from '../../text/message.ts';
import { fieldVotes } from '../attributes.ts';
import type { TagWorkspace } from './tag-index.ts';
import { STANDARD_TAGS } from './standard-tags.ts';

export const tagSetOf = (project: Project): string[] =>
  getSetting(project, 'tagSet') ?? STANDARD_TAGS[getSetting(project, 'standard')];

export interface TagCount {
  tag: string;
  /** Words of gold and entries of the project's dictionary. */
  count: number;
}

function countTags({ tags, project }: TagWorkspace): TagCount[] {
  const counts = new Map<string, number>();
  const add = (pos?: string, count = 1) => pos && counts.set(pos, (counts.get(pos) ?? 0) + count);
  for (const used of tags.inUse()) add(used.tags.pos, used.count);
  for (const { pos } of listEntries(project)) add(pos);
  return Array.from(counts, ([tag, count]) => ({ tag, count }));
}

/** Every tag in use, whether the tag set has it or not, and the person's last change to the set that can be undone. */
export async function tagUse(
  workspace: TagWorkspace,
  actor: Actor,
  _: null,
): Promise<{ inUse: TagCount[]; entry?: number }> {
  await workspace.tags.catchUp();
  return { inUse: countTags(workspace), entry: standingSettingEntry(workspace.project, 'tagSet', actor.id) };
}

/** Empties the tag of words in each layer that gives a removed one. An import stays as it came, under the lead's empty tag. */
function clearing(
  project: Project,
  actor: Actor,
  sentence: GoldSentence,
  spans: Span[],
  removed: Set<string>,
): Change[] {
  const votes = fieldVotes(project, sentence, sentence.annotations).filter(({ kind }) => kind !== 'imported');
  const byLayer = new Map<number, WordAttributes[]>();
  for (const { start, end } of spans) {
    const layers = votes
      .filter(({ words }) =>
        words.some((word) => word.start === start && word.end === end && removed.has(word.pos!)),
      )
      .map(({ layer }) => layer);
    for (const layer of layers.length ? layers : [actor.layer])
      byLayer.set(layer, [...(byLayer.get(layer) ?? []), { start, end, pos: '' }]);
  }
  return [...byLayer].map(([layer, words]) => {
    const stored = sentence.annotations.find((annotation) => annotation.layer === layer);
    return attributesChange(sentence.id, layer, overlayFields(words, wordsIn(stored?.attributes)));
  });
}

/**
 * Replaces the tag set, and takes the tags that left it off their words, in one log entry. Nothing is done unless
 * `confirmed` is the number of words that lose their tag, so the caller must have shown it: `inUse` gives it.
 */
export async function saveTagSet(
  workspace: TagWorkspace,
  actor: Actor,
  { base, tags, confirmed }: { base: string[]; tags: string[]; confirmed: number },
): Promise<{ saved: true; entry: number | null } | { saved: false; inUse: TagCount[] }> {
  const { project } = workspace;
  const removed = new Set(base.filter((tag) => !tags.includes(tag)));
  if (removed.size) await workspace.tags.catchUp();
  return project.write(() => {
    if (JSON.stringify(tagSetOf(project)) !== JSON.stringify(base)) {
      throw new KiremeError(
        {
          en: 'The tag set was changed in another window. Look at it again, then repeat your change.',
          ja: 'タグセットは別のウィンドウで変更されています。内容を確認してから、もう一度変更してください。',
        },
        'conflict',
      );
    }
    const changes = [settingChange('tagSet', [...new Set(tags)])];
    if (removed.size) {
      // Under the write lock, so that no edit slips in between the count and the change.
      workspace.tags.advance(Infinity);
      const inUse = countTags(workspace).filter(({ tag }) => removed.has(tag));
      if (inUse.reduce((sum, { count }) => sum + count, 0) !== confirmed) return { saved: false, inUse };
      for (const { sentence, words } of workspace.tags.sentences()) {
        const losing = words.filter(({ tags }) => removed.has(tags.pos!));
        if (losing.length) changes.push(...clearing(project, actor, sentence, losing, removed));
      }
      for (const entry of listEntries(project))
        if (removed.has(entry.pos ?? '')) changes.push(entryChange({ ...entry, pos: undefined }));
    }
    return { saved: true, entry: commit(project, actor, { action: 'setting', changes }) };
  });
}
