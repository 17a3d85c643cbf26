import { isWord } from '../../formats/corpora/attributes.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Gaps } from '../../text/gaps.ts';
import { drawnFields, fieldsOf, withoutSpan } from '../../text/gold-fields.ts';
import { STATUS, type Verdict, writesFor } from '../../text/gold.ts';
import { KiremeError } from '../../text/message.ts';
import type { Fields } from '../../text/open-fields.ts';
import { withConsequences } from '../decisions.ts';
import { tagSetOf } from '../tags/tag-set.ts';
import { PREVIEW_MS } from './preview.ts';
import { FIX_LIMIT, type Query } from './query.ts';
import { checkedFields, isSoInGold, type Retag } from './retag.ts';
import type { HitWord, WordHit } from './word-reader.ts';
import { beginWordSearch } from './word-search.ts';
import type { SearchWorkspace } from './workspace.ts';

/** The same fields for one word of every hit. `word` counts from 0. */
export interface Retagging {
  word: number;
  fields: Fields;
}

/** What a change comes to: a ruling, only a vote, other gold, or gold that was or was not suggested. */
export type Effect = 'rules' | 'vote' | 'changes' | 'corrects' | 'confirms';

export interface RetagHit extends WordHit {
  retag: Retag;
  /** The new values, with those that they empty. */
  after: Fields;
  effect: Effect;
}

export interface RetagPreview {
  hits: RetagHit[];
  /** Hits whose gold is so already. */
  already: number;
  /** Hits where the person has so voted already, and a vote is all that they can give. They are not gold. */
  voted: number;
  /** There are further hits, or further text to analyse. */
  more: boolean;
}

const OPEN: Verdict = { status: STATUS.open };

function effectOf({ verdicts, fields }: HitWord, after: Fields, isLead: boolean, sealed: boolean): Effect {
  const changes = fieldsOf<string>(after).map(([field, value]) => ({
    field,
    value,
    ...(verdicts[field] ?? OPEN),
  }));
  if (changes.some((change) => writesFor(change, isLead, { changed: change.value }).ruling !== undefined))
    return 'rules';
  const isContested = ({ status, gold, value }: (typeof changes)[number]) =>
    status !== STATUS.open && status !== STATUS.gold && gold !== value;
  if (sealed || changes.some(isContested)) return 'vote';
  if (changes.some(({ gold, value }) => gold && gold !== value)) return 'changes';
  return changes.every(({ field, value }) => (fields[field] ?? '') === value) ? 'confirms' : 'corrects';
}

/** A slip of the keyboard would otherwise give every hit a tag that does not exist. */
function checkTag({ project, words }: SearchWorkspace, { pos }: Fields): void {
  if (!pos || tagSetOf(project).includes(pos) || words.hasTag(pos)) return;
  throw new KiremeError({
    en: `"${pos}" is not in the tag set, and no word has it. Give a whole tag, or add this one to the tag set first.`,
    ja: `「${pos}」はタグセットになく、使われてもいません。品詞を省略せずに指定するか、先にタグセットに追加してください。`,
  });
}

/** What a retagging would do to every hit. It changes nothing. */
export async function previewRetag(
  workspace: SearchWorkspace,
  actor: Actor,
  { query, retagging }: { query: Query; retagging: Retagging },
): Promise<RetagPreview> {
  const { project, gold } = workspace;
  const fields = checkedFields(project, retagging.fields);
  const { pattern, listed, total, has, hitsAt } = await beginWordSearch(workspace, actor, {
    query,
    from: 0,
  });
  checkTag(workspace, fields);
  if (retagging.word >= pattern.length) {
    throw new KiremeError({
      en: `The search has no word ${retagging.word + 1}. Choose one of its ${pattern.length}.`,
      ja: `検索条件に ${retagging.word + 1} 語目はありません。${pattern.length} 語の中から選んでください。`,
    });
  }
  const preview: RetagPreview = { hits: [], already: 0, voted: 0, more: total > listed };
  const isLead = actor.role === 'lead';
  return project.read(() => {
    const { sentences, sealed } = gold.current();
    function add(hit: WordHit): void {
      const [{ sentence, from }, word] = [hit, hit.words[retagging.word]];
      const { start, end, verdicts } = word;
      const isWordIn = (gaps: Gaps) => isWord(gaps, { start: start - from, end: end - from });
      const hasVoted = fieldsOf<string>(fields).every(([field, value]) => verdicts[field]?.own === value);
      if (isWordIn(hit.gold) && isSoInGold(verdicts, fields)) preview.already++;
      else if ((!isLead || sealed.has(sentence)) && hasVoted && isWordIn(hit.decided)) preview.voted++;
      else {
        const layers = sentences.get(sentence) ?? { id: sentence, text: '', annotations: [] };
        const after = withConsequences(
          project,
          layers,
          { start, end, ...verdicts },
          { start, end, ...fields },
        );
        const [seen] = drawnFields([{ start, end, ...verdicts }]);
        preview.hits.push({
          ...hit,
          retag: { sentence, start, end, fields, seen: withoutSpan<string>(seen) },
          after: { ...fields, ...withoutSpan<string>(after) },
          effect: effectOf(word, after, isLead, sealed.has(sentence)),
        });
      }
    }
    let until = Infinity;
    for (let candidate = 0; has(candidate); candidate++) {
      // All of gold is gone through, and suggestions for as long as is bearable.
      if (candidate === listed) until = performance.now() + PREVIEW_MS;
      if (performance.now() > until) return { ...preview, more: true };
      for (const hit of hitsAt(candidate)) {
        if (preview.hits.length === FIX_LIMIT) return { ...preview, more: true };
        add(hit);
      }
    }
    return preview;
  });
}
