import type { Actor } from '../../project/annotators.ts';
import { findEntry } from '../../project/review.ts';
import { getSentence } from '../../project/sentences.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { type Gaps, slicer, type Span, spansOf } from '../../text/gaps.ts';
import { modelFor } from '../edit/item.ts';
import type { SearchDesk } from '../search/desk.ts';
import { checkFit } from '../search/excerpt.ts';
import { visibleGold } from '../search/visible.ts';
import { isVisible, type Setting, settingsIn, type Tagged } from './tag-index.ts';
import { tagSetOf } from './tag-set.ts';

type Fields = Omit<WordAttributes, 'start' | 'end'>;

/** How much more an occurrence counts for each neighbour that it shares with the word. */
const SAME_NEIGHBOUR = 20;

/** The likeliest part of speech, and then the likeliest of each other field among the words that have it. */
function fromGold(occurrences: Tagged[], { before, after }: Setting): Fields {
  const fields: Fields = {};
  for (const field of ['pos', 'lemma', 'reading', 'conjugationType', 'conjugationForm'] as const) {
    const votes = new Map<string, number>();
    let most = 0;
    for (const other of occurrences) {
      const value = other.attributes[field];
      if (!value) continue;
      const weight =
        (other.before === before ? SAME_NEIGHBOUR : 1) * (other.after === after ? SAME_NEIGHBOUR : 1);
      const sum = (votes.get(value) ?? 0) + weight;
      votes.set(value, sum);
      if (sum >= most) [most, fields[field]] = [sum, value];
    }
    occurrences = occurrences.filter(
      ({ attributes }) => !attributes[field] || attributes[field] === fields[field],
    );
  }
  return fields;
}

/** A dictionary gives no frequencies. A short kana word that can be a function word nearly always is one. */
const FUNCTION_WORD = /^(助詞|助動詞|判定詞|指示詞|接尾辞-(動詞|形容詞)性|名詞-形式名詞)/;

/** Classes read `名詞-普通名詞 (ContentW)` or `動詞 タ形 (ContentW)`, and may stop short of a tag's last levels. */
function fromClasses(word: string, classes: string[], tagSet: string[]): Fields {
  const candidates = classes.flatMap((name) => {
    const [, level, conjugationForm] = /^(\S+)(?: ([^\s(]\S*))?/.exec(name) ?? [];
    const exact = tagSet.indexOf(level);
    const place =
      exact < 0
        ? tagSet.findIndex((tag) => tag.startsWith(`${level}-`) || level?.startsWith(`${tag}-`))
        : exact;
    if (place < 0) return [];
    const likely = /^\p{sc=Hiragana}{1,3}$/u.test(word) && FUNCTION_WORD.test(level);
    return { pos: tagSet[place], conjugationForm, rank: likely ? place - tagSet.length : place };
  });
  const [best] = candidates.sort((a, b) => a.rank - b.rank);
  return best
    ? { pos: best.pos, ...(best.conjugationForm && { conjugationForm: best.conjugationForm }) }
    : {};
}

/** Attributes for the words that `gaps` makes: as other gold has them, else from the dictionaries. Unknown words are left out. */
export async function suggestTags(
  desk: SearchDesk,
  actor: Actor,
  { sentence: id, gaps }: { sentence: number; gaps: Gaps },
  words: Span[] = spansOf(gaps),
): Promise<WordAttributes[]> {
  const { project } = desk;
  const models = await desk.models.both();
  await desk.tags.catchUp();
  const sentence = getSentence(project, id);
  checkFit(sentence.text, gaps);
  const model = modelFor(project, models, sentence);
  const gold = visibleGold(desk, actor);
  const tagSet = tagSetOf(project);
  const [slice, settingOf] = [slicer(sentence.text), settingsIn(sentence)];
  const usable = (other: Tagged) =>
    other.sentence.id !== id &&
    (other.sentence.split !== 'test' || sentence.split === 'test') &&
    isVisible(other, gold);

  const known = new Map<string, Fields>();
  return words.flatMap((span) => {
    const [word, setting] = [slice(span), settingOf(span)];
    const key = `${setting.before}\n${word}\n${setting.after}`;
    let fields = known.get(key);
    if (!fields) {
      fields = fromGold([...desk.tags.occurrencesOf(setting.surface)].filter(usable), setting);
      const pos = fields.pos ?? findEntry(project, word)?.pos;
      known.set(
        key,
        (fields = { ...(pos ? { pos } : fromClasses(word, model?.lookUp(word) ?? [], tagSet)), ...fields }),
      );
    }
    return Object.keys(fields).length ? { start: span.start, end: span.end, ...fields } : [];
  });
}
