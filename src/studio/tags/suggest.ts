import type { Model } from '../../model/types.ts';
import type { Actor } from '../../project/annotators.ts';
import { findEntry } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import type { Tags, WordAttributes } from '../../text/corpus.ts';
import { type Gaps, type Segmented, slicer, type Span, spansOf } from '../../text/gaps.ts';
import { readingIn } from '../../text/kana.ts';
import { modelFor } from '../edit/item.ts';
import { checkFit } from '../excerpt.ts';
import { visibleGold } from '../cache/visible.ts';
import {
  type Fields,
  isVisible,
  type Setting,
  settingsIn,
  type Tagged,
  type TagWorkspace,
} from './tag-index.ts';
import { tagSetOf } from './tag-set.ts';

/** How much more an occurrence counts for each neighbour that it shares with the word. */
const SAME_NEIGHBOUR = 20;
/** How many occurrences vote, of those that share no neighbour, one, and both. */
const VOTERS = 100;

/** The likeliest part of speech, and then the likeliest of each other field among the words that have it. */
function fromGold(
  occurrences: Tagged[],
  { before, after }: Setting,
  usable: (other: Tagged) => boolean,
): Fields {
  const taken = [0, 0, 0];
  let voters: { fields: Fields; weight: number }[] = [];
  for (const other of occurrences) {
    const shared = +(other.before === before) + +(other.after === after);
    if (taken[shared] === VOTERS || !usable(other)) continue;
    taken[shared]++;
    voters.push({ fields: other.fields, weight: SAME_NEIGHBOUR ** shared });
  }
  const best: Fields = {};
  for (const field of ['pos', 'lemma', 'reading', 'conjugationType', 'conjugationForm'] as const) {
    const votes = new Map<string, number>();
    for (const { fields, weight } of voters)
      if (fields[field]) votes.set(fields[field], (votes.get(fields[field]) ?? 0) + weight);
    if (!votes.size) continue;
    [best[field]] = [...votes].reduce((a, b) => (b[1] > a[1] ? b : a));
    voters = voters.filter(({ fields }) => !fields[field] || fields[field] === best[field]);
  }
  return best;
}

/**
 * A tagger reads the setting better than a vote does, so it chooses among the tags that gold gives the word. It never
 * brings in another, and yields to a precedent with both neighbours the same.
 */
function chooseFromGold(
  all: Tagged[],
  setting: Setting,
  usable: (other: Tagged) => boolean,
  predicted?: Tags,
): Fields {
  const isPrecedent = (other: Tagged) =>
    other.before === setting.before && other.after === setting.after && other.fields.pos && usable(other);
  const agreeing = (other: Tagged) => other.fields.pos === predicted?.pos && usable(other);
  return predicted && all.some(agreeing) && !all.some(isPrecedent)
    ? { ...fromGold(all, setting, agreeing), ...predicted }
    : fromGold(all, setting, usable);
}

/** A model's tags by span, without those that a lead took off the tag set. */
function predictionsOf(
  model: Model | null,
  { text, gaps }: Segmented,
  tagSet?: string[] | null,
): Map<string, Tags> {
  return new Map(
    (model?.hasTags ? model.tag(text, gaps) : []).flatMap(({ text: _, start, end, ...tags }) =>
      tags.pos && tagSet?.includes(tags.pos) !== false ? [[`${start} ${end}`, tags]] : [],
    ),
  );
}

/** What the project's dictionary says of a word, unless gold has it as another part of speech. */
function listedFields(project: Project, word: string, goldPos?: string): Fields {
  const { pos, reading, lemma } = findEntry(project, word) ?? {};
  if (pos && goldPos && pos !== goldPos) return {};
  return {
    ...(pos && { pos }),
    ...(reading && { reading: readingIn(getSetting(project, 'standard'), reading) }),
    ...(lemma && { lemma }),
  };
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

/** Attributes for the words that `gaps` makes: as other gold has them, else from the project's dictionary, the model's tagger or its dictionary. Unknown words are left out. */
export async function suggestTags(
  workspace: TagWorkspace,
  actor: Actor,
  { sentence: id, gaps }: { sentence: number; gaps: Gaps },
  words: Span[] = spansOf(gaps),
): Promise<WordAttributes[]> {
  const { project } = workspace;
  const models = await workspace.models.both();
  await workspace.tags.catchUp();
  const sentence = getSentence(project, id);
  checkFit(sentence.text, gaps);
  const model = modelFor(project, models, sentence);
  const gold = visibleGold(workspace, actor);
  const tagSet = tagSetOf(project);
  const [slice, settingOf] = [slicer(sentence.text), settingsIn(sentence)];
  const usable = (other: Tagged) =>
    other.sentence.id !== id &&
    (other.sentence.split !== 'test' || sentence.split === 'test') &&
    isVisible(other, gold);

  const predictions = predictionsOf(model, { text: sentence.text, gaps }, getSetting(project, 'tagSet'));
  const known = new Map<string, Fields>();
  return words.flatMap((span) => {
    const [word, setting] = [slice(span), settingOf(span)];
    const predicted = predictions.get(`${span.start} ${span.end}`);
    const key = [setting.before, word, setting.after, ...Object.values(predicted ?? {})].join('\n');
    let fields = known.get(key);
    if (!fields) {
      fields = chooseFromGold(workspace.tags.occurrencesOf(setting.surface), setting, usable, predicted);
      fields = { ...listedFields(project, word, fields.pos), ...fields };
      const { pos } = fields;
      const guess = predicted && (!pos || pos === predicted.pos) ? predicted : pos && { pos };
      fields = { ...(guess || fromClasses(word, model?.lookUp(word) ?? [], tagSet)), ...fields };
      known.set(key, fields);
    }
    return Object.keys(fields).length ? { start: span.start, end: span.end, ...fields } : [];
  });
}
