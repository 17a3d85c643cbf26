import { attributesOf, isWord } from '../../formats/corpora/attributes.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { type Span, spansOf } from '../../text/gaps.ts';
import { originalOf, statedAttributes, wordAttributes } from '../attributes.ts';
import type { TagWorkspace } from './tag-index.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import { visibleGold, visibleViews } from '../cache/visible.ts';
import { suggestTags } from './suggest.ts';

const FIELDS = ['reading', 'lemma', 'pos'] as const;

interface Loss extends Span {
  lost: (typeof FIELDS)[number][];
}

export interface Missing extends Excerpt, Loss {
  /** What gold and the dictionaries would fill in. */
  suggested: WordAttributes | null;
}

/** The words that took the place of ones with a reading, lemma or tag, and have none of their own. */
function lossesIn(project: Project, sentence: GoldSentence): Loss[] {
  const { id, text, gaps, annotations } = sentence;
  const stated = statedAttributes(annotations);
  const former = [
    ...attributesOf({ text, original: originalOf(project, id, annotations) }),
    ...stated,
  ].filter((word) => !isWord(gaps, word));
  if (!former.length) return [];
  const present = wordAttributes(project, sentence, annotations);
  return spansOf(gaps).flatMap(({ start, end }) => {
    const replaced = former.filter((word) => word.start < end && start < word.end);
    // An empty field was cleared on purpose.
    const own = [...present, ...stated].filter((word) => word.start === start && word.end === end);
    const lost = FIELDS.filter(
      (field) => replaced.some((word) => word[field]) && own.every((word) => word[field] === undefined),
    );
    return lost.length && isWord(gaps, { start, end }) ? { start, end, lost } : [];
  });
}

/** The gold cache makes a new object of a sentence whenever it changes. */
const known = new WeakMap<GoldSentence['annotations'], Loss[]>();

/** The first `count` words that lost their reading, lemma or tag in a correction. */
export async function missingAttributes(
  workspace: TagWorkspace,
  actor: Actor,
  { count }: { count: number },
): Promise<{ total: number; words: Missing[] }> {
  const { project } = workspace;
  const gold = visibleGold(workspace, actor);
  const losses = project.read(() =>
    [...workspace.gold.current().sentences.keys()]
      .sort((a, b) => a - b)
      .flatMap((id) => {
        const sentence = gold(id);
        if (!sentence || (sentence.annotations.length === 1 && sentence.annotations[0].kind === 'imported'))
          return [];
        if (!known.has(sentence.annotations)) known.set(sentence.annotations, lossesIn(project, sentence));
        return known.get(sentence.annotations)!.map((loss) => ({ sentence, loss }));
      }),
  );
  const views = visibleViews(workspace, actor);
  const words: Missing[] = [];
  for (const { sentence, loss } of losses.slice(0, count)) {
    const { id, gaps } = sentence;
    const [suggested = null] = await suggestTags(workspace, actor, { sentence: id, gaps }, [loss]);
    words.push({
      ...excerpter(getSentence(project, id), views(id, gaps.length))(loss),
      lost: loss.lost,
      suggested,
    });
  }
  return { total: losses.length, words };
}
