// What every writer needs checked, and the losses that every format shares.
import { FIELD_GROUPS, FIELD_NAMES, type FieldName } from '../../text/corpus.ts';
import { isComplete } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { hasAny, type Losses, type OutputSentence, type Word } from '../common/format.ts';
import { isFilled } from '../common/metadata.ts';
import { characterName, ONLY_SPACING, refusal, unspellable } from '../common/unwritable.ts';
import { isDialect } from '../corpora/knp/parse.ts';
import { FORMATS } from '../corpora/registry.ts';
import type { CorpusSentence, FormatName, Supplied } from '../types.ts';
import { LazySentence, without } from './sentence.ts';
import { TRAITS } from './traits.ts';

const UNFINISHED: Message = {
  en: 'Its words are not all decided, and this format cannot say so. Choose jsonl, kytea-partial or vaporetto-partial under Format, or let a model fill in the rest.',
  ja: '切れ目が未確定の箇所があり、この形式では表せません。「形式」で jsonl・kytea-partial・vaporetto-partial を選ぶか、残りをモデルに補わせてください。',
  cli: 'Its words are not all decided, and this format cannot say so. Choose jsonl, kytea-partial or vaporetto-partial, or let a model cut it with `kireme segment`.',
};
const BREAKS: Message = {
  en: 'Line breaks and tabs that the format cannot spell are left out of the text.',
  ja: 'この形式で表せない改行やタブは、テキストから除かれます。',
};
const UNMARKED: Message = {
  en: 'Cuts that a model made are not gold, but this format cannot mark them. Only ".model-cuts" in a file’s name keeps them from being imported as gold.',
  ja: 'モデルが補った切れ目は正解ではありませんが、この形式ではその印を付けられません。正解として取り込まれないよう、ファイル名に「.model-cuts」を含めておいてください。',
};
const UNMARKED_FIELDS: Message = {
  en: 'Fields that a model supplied are not gold, but this format cannot mark them. Only ".model-fields" in a file’s name keeps them from being imported as gold.',
  ja: 'モデルが補った品詞や読みなどは正解ではありませんが、この形式ではその印を付けられません。正解として取り込まれないよう、ファイル名に「.model-fields」を含めておいてください。',
};
const UNITS: Message = {
  en: 'Bunsetsu, base phrases and long units that the format has no place for are left out.',
  ja: 'この形式に欄のない文節・基本句・長単位は書き出されません。',
};
const NO_CUTS: Message = {
  en: 'The cuts between words are left out.',
  ja: '単語の切れ目は書き出されません。',
};
const ATTRIBUTES: Message = {
  en: 'Readings, lemmas and tags that the format has no place for are left out.',
  ja: 'この形式に欄のない読み・原形・品詞は書き出されません。',
};
const STALE: Message = {
  en: 'Sentences whose text has changed, as by splitting or joining, lose their comments, dependencies and other imported annotation.',
  ja: '分割や結合などでテキストが変わった文は、コメントや係り受けなど読み込み時の注釈を失います。',
};
const foreign = (format: FormatName): Message => ({
  en: `What the ${format} lines held beyond words and their fields, such as dependencies or further columns, is left out.`,
  ja: `${format} の行にあった、語とその項目以外の情報（係り受けなど）は書き出されません。`,
});

const beyondBunsetsu = (format: FormatName): Message => ({
  en: `What the ${format} lines held beyond words, their attributes, bunsetsu and ordinary dependencies is left out.`,
  ja: `${format} の行にあった、語とその項目・文節・通常の係り受け以外の情報は書き出されません。`,
});

const holdsDependencies = (format: FormatName) => FORMATS[format].bunsetsu && format !== 'juman';

const isUnitField = (field: FieldName) => FIELD_GROUPS.units.some((other) => other === field);

/** The fields that each format has no place for: those of words, and those of larger units. */
const LACKING = new Map(
  Object.entries(FORMATS).map(([name, { holds }]) => {
    const lacking = FIELD_NAMES.filter((field) => !holds.includes(field));
    const kinds: [Message, FieldName[]][] = [
      [ATTRIBUTES, lacking.filter((field) => !isUnitField(field))],
      [UNITS, lacking.filter(isUnitField)],
    ];
    return [name, kinds];
  }),
);

/** What a model made of all that a format writes of a sentence. */
export function suppliedTo(output: OutputSentence, format: FormatName): Supplied | undefined {
  if (format === 'raw') return undefined;
  if (isFilled(output.sentence)) return 'cuts';
  const { holds } = FORMATS[format];
  const mayHave = holds.length && !output.isBare && !output.isAsImported;
  return mayHave && output.words.some((word) => hasAny(word.supplied, holds)) ? 'fields' : undefined;
}

function countLosses(output: OutputSentence, target: FormatName, losses: Losses): void {
  const { sentence } = output;
  const from = sentence.original?.format;
  const unmarked = !FORMATS[target].marksFilled && suppliedTo(output, target);
  if (unmarked) losses.add(unmarked === 'cuts' ? UNMARKED : UNMARKED_FIELDS, sentence);
  if (target === 'raw' && /[|-]/.test(output.gaps)) losses.add(NO_CUTS, sentence);
  if (from && FORMATS[from].rich) {
    if (!output.source) losses.add(STALE, sentence);
    else if (from !== target && !(isDialect(from) && isDialect(target)))
      losses.add(
        (holdsDependencies(target) && holdsDependencies(from) ? beyondBunsetsu : foreign)(from),
        sentence,
      );
  }
  const mayHave =
    sentence.attributes?.length ||
    sentence.supplied?.length ||
    (from && from !== target && FORMATS[from].attributes);
  if (!mayHave) return;
  const { words, own } = output;
  // A sentence's own lines keep whatever they had.
  const isLost = (word: Word, field: FieldName) =>
    word[field] && (!own || word.edited?.includes(field)) && !word.supplied?.includes(field);
  for (const [loss, fields] of LACKING.get(target)!)
    if (fields.some((field) => words.some((word) => isLost(word, field)))) losses.add(loss, sentence);
}

/** The sentence as a format can take it, or nothing if it has to be left out. */
export function fitToFormat(
  sentence: CorpusSentence,
  target: FormatName,
  losses: Losses,
): OutputSentence | undefined {
  let output = new LazySentence(sentence, target);
  if (sentence.spelled && !FORMATS[target].marksFilled) losses.add(UNMARKED, sentence);
  if (target === 'jsonl' || sentence.spelled) return output;
  if (!TRAITS[target].partial && !isComplete(output.gaps)) throw refusal(sentence, UNFINISHED);
  // Other programs take a NUL for the end of the text, and half a surrogate pair has no encoding.
  if (sentence.text.includes('\0') || !sentence.text.isWellFormed()) {
    throw refusal(sentence, unspellable(characterName(/[\0\p{Cs}]/u.exec(sentence.text)?.[0] ?? '')));
  }
  const reserved = FORMATS[target].unspellable;
  if (reserved?.test(sentence.text) && !output.untouched) {
    output = new LazySentence(without(sentence, reserved), target);
    losses.add(output.sentence.text ? BREAKS : ONLY_SPACING, sentence);
    if (!output.sentence.text) return undefined;
  }
  countLosses(output, target, losses);
  return output;
}
