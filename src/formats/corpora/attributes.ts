// A sentence's words with their fields: those on its imported lines, under those that people or a model gave.
import { FIELD_NAMES, type FieldName, type WordAttributes } from '../../text/corpus.ts';
import { CUT, type Gaps, isComplete, JOINED, slicer, type Span, spansOf } from '../../text/gaps.ts';
import { uposOf } from '../../text/upos.ts';
import { Malformed } from '../bytes/malformed.ts';
import { fieldTest } from '../common/field-marks.ts';
import type { Source, Word } from '../common/format.ts';
import { isFilled } from '../common/metadata.ts';
import { pickFields } from '../common/tokens.ts';
import type { CorpusSentence } from '../types.ts';
import { carryUnits, dropStaleUnitTags } from './carry-units.ts';
import { FORMATS } from './registry.ts';

export function sourceOf({ original, text }: CorpusSentence): Source | undefined {
  if (!original) return undefined;
  const lines = original.lines.split('\n');
  try {
    const { format } = original;
    const parsed = FORMATS[format].parse(lines);
    const bunsetsu = () => FORMATS[format].bunsetsu?.(lines) ?? [];
    return parsed?.text === text ? { format, lines, parsed, bunsetsu } : undefined;
  } catch (error) {
    // An original may have come through a jsonl file that somebody edited.
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

export function isWord(gaps: Gaps, { start, end }: Span): boolean {
  if (start < 0 || end <= start || end > gaps.length + 1) return false;
  if ((gaps[start - 1] ?? CUT) !== CUT || (gaps[end - 1] ?? CUT) !== CUT) return false;
  for (let i = start; i < end - 1; i++) if (gaps[i] !== JOINED) return false;
  return true;
}

/** The stretches between cuts. Every field is set, since objects of one shape are much quicker to read. */
function bareWords(text: string, gaps: Gaps): Word[] {
  const slice = slicer(text);
  return spansOf(gaps).map((span) => ({
    start: span.start,
    end: span.end,
    surface: slice(span),
    reading: undefined,
    lemma: undefined,
    pos: undefined,
    conjugationType: undefined,
    conjugationForm: undefined,
    lemmaReading: undefined,
    pronunciation: undefined,
    origin: undefined,
    upos: undefined,
    basePhrase: undefined,
    bunsetsu: undefined,
    longUnit: undefined,
    longUnitPos: undefined,
    edited: undefined,
    corrected: undefined,
    supplied: undefined,
  }));
}

/** Finds the word with exactly a span. It looks on from its last find, as spans mostly come in order. */
function seeker(words: Word[], gaps: Gaps): (span: Span) => Word | undefined {
  const complete = isComplete(gaps);
  let at = 0;
  return (span) => {
    while (at > 0 && words[at].start > span.start) at--;
    while (at < words.length - 1 && words[at].start < span.start) at++;
    const word = words[at];
    const fits = word.start === span.start && word.end === span.end && (complete || isWord(gaps, span));
    return fits ? word : undefined;
  };
}

/** The fields on a source's lines, less those that were written only because the format needs a value. */
function importedWords({ format, lines, parsed }: Source): (WordAttributes & Pick<Word, 'supplied'>)[] {
  const words = FORMATS[format].attributes?.(lines) ?? [];
  if (!parsed.fieldMarks && !isFilled(parsed)) return words;
  const { gold, unconfirmed = '' } = parsed.fieldMarks ?? {};
  const [isListed, isMadeUp] = [gold === undefined ? () => true : fieldTest(gold), fieldTest(unconfirmed)];
  return words.map((word) => {
    for (const field of FIELD_NAMES) if (isMadeUp(word, field)) word[field] = undefined;
    const isGoldWord = isWord(parsed.gaps ?? '', word);
    return {
      ...word,
      supplied: FIELD_NAMES.filter((field) => word[field] && !(isGoldWord && isListed(word, field))),
    };
  });
}

const adding = (fields: FieldName[] | undefined, field: FieldName) =>
  fields?.includes(field) ? fields : [...(fields ?? []), field];

function change(word: Word, field: FieldName, value: string | undefined, hasSource: boolean): void {
  const wasSupplied = word.supplied?.includes(field);
  if (wasSupplied) word.supplied = word.supplied?.filter((other) => other !== field);
  if (hasSource && (wasSupplied || value !== word[field])) word.edited = adding(word.edited, field);
  if (hasSource && word[field] && value !== word[field]) word.corrected = adding(word.corrected, field);
  word[field] = value;
}

/**
 * The stretches between cuts. Those with no unknown gap have the source's fields, overridden by the sentence's.
 * @param carriesUnits Whether a word that was cut anew lies in the larger units that its first character was in.
 */
export function attributedWords(
  sentence: CorpusSentence,
  gaps: Gaps,
  source?: Source,
  carriesUnits = false,
): Word[] {
  const { text, attributes = [], supplied } = sentence;
  const words = bareWords(text, gaps);
  const seek = seeker(words, gaps);
  const imported = source ? importedWords(source) : [];
  const hasSource = source !== undefined;
  for (const stated of imported) {
    const word = seek(stated);
    if (!word) continue;
    Object.assign(word, stated);
    if (supplied) for (const field of word.supplied ?? []) change(word, field, undefined, true);
  }
  if (carriesUnits && source?.parsed.gaps !== gaps) carryUnits(words, imported);
  // Only a gold word has gold fields.
  const goldGaps = isFilled(sentence) ? (sentence.gaps ?? '') : undefined;
  for (const stated of attributes) {
    const word = seek(stated);
    if (!word) continue;
    // An imported UPOS was given with the imported part of speech.
    if (
      word.upos &&
      word.pos &&
      stated.pos &&
      uposOf(stated.pos) !== uposOf(word.pos) &&
      stated.upos === undefined
    )
      change(word, 'upos', undefined, hasSource);
    // An empty field clears the word's.
    for (const field of FIELD_NAMES)
      if (stated[field] !== undefined) change(word, field, stated[field] || undefined, hasSource);
  }
  if (carriesUnits) dropStaleUnitTags(words, imported, attributes);
  if (goldGaps !== undefined) {
    for (const word of words)
      if (!isWord(goldGaps, word)) word.supplied = FIELD_NAMES.filter((field) => word[field]);
  }
  for (const stated of supplied ?? []) {
    const word = seek(stated);
    if (!word) continue;
    const fields = FIELD_NAMES.filter((field) => stated[field] && !word[field]);
    for (const field of fields) change(word, field, stated[field], hasSource);
    word.supplied = word.supplied ? [...word.supplied, ...fields] : fields;
  }
  return words;
}

/** What is known of a sentence's words, in order. What is marked as a model's is left out, unless it is asked for. */
export function attributesOf(sentence: CorpusSentence, { supplied = false } = {}): WordAttributes[] {
  const source = sourceOf(sentence);
  const gaps = sentence.filled ?? sentence.gaps ?? source?.parsed.filled ?? source?.parsed.gaps;
  if (gaps === undefined || (!source && !sentence.attributes?.length && !sentence.supplied?.length))
    return [];
  const words = attributedWords(sentence, gaps, source);
  return pickFields(words, (word, field) => supplied || !word.supplied?.includes(field));
}
