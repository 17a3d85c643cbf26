// What a model adds to the sentences of an export. None of it is gold, and none of it overrules gold.
import type { Word } from '../../formats/common/format.ts';
import { pickFields } from '../../formats/common/tokens.ts';
import { attributedWords, sourceOf } from '../../formats/corpora/attributes.ts';
import { FORMATS } from '../../formats/corpora/registry.ts';
import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import type { Model } from '../../model/types.ts';
import type { FieldName, Standard, WordAttributes } from '../../text/corpus.ts';
import { countDecided, type Gaps, hasDecided, isComplete } from '../../text/gaps.ts';
import { finderOf, needsField } from '../../text/open-fields.ts';
import { leftEmptyIn } from './blanks.ts';
import type { Ledger } from './ledger.ts';
import type { Leaving } from './sentences.ts';
import type { SpellingPool } from './spelling-pool.ts';

export interface Fill {
  model: Model;
  /** Whether it decides the cuts that people have not, as well as the fields. */
  cuts: boolean;
  /** Takes the untouched sentences off its hands, where the format allows. */
  pool: SpellingPool | null;
}

/** The model is quicker on many texts at once. */
const BATCH = 500;

/** Whether a field of the model's row can be true of a word whose part of speech is gold. */
function suits(standard: Standard, gold: WordAttributes, row: WordAttributes, field: FieldName): boolean {
  if (field !== 'conjugationType' && field !== 'conjugationForm')
    return field !== 'upos' || gold.pos === row.pos;
  return gold.pos === row.pos && (standard === 'custom' || needsField(standard, '', gold, field));
}

/** The model's fields that a format can use. A long unit's reading is made of those of its words. */
export function fieldsToSupply(model: Model, format: FormatName): FieldName[] {
  const { holds, joinsWords } = FORMATS[format];
  return model.fields.filter((field) => holds.includes(field) || (joinsWords && field === 'reading'));
}

function suppliedFields(model: Model, sentence: CorpusSentence, gaps: Gaps, fields: FieldName[]) {
  const { text, original, attributes } = sentence;
  const { standard } = model.info;
  const isWanted = (_: WordAttributes, field: FieldName) => fields.includes(field);
  if (!original && !attributes) return pickFields(model.tag(text, gaps), isWanted);
  const words = attributedWords({ ...sentence, supplied: [] }, gaps, sourceOf(sentence), true);
  const isLeftEmpty = leftEmptyIn(standard, sentence);
  const lacks = (word: Word, field: FieldName) =>
    !word[field] && needsField(standard, word.surface, word, field) && !isLeftEmpty(word, field);
  if (!words.some((word) => fields.some((field) => lacks(word, field)))) return [];
  const known = pickFields(words, (word, field) => !word.supplied?.includes(field));
  const [knownAt, wordAt] = [finderOf(known), finderOf(words)];
  const cuts = isComplete(gaps) ? gaps : model.analyse(text, gaps).gaps;
  return pickFields(model.analyseWords(text, cuts, known, 1), (word, field) => {
    const [gold, own] = [knownAt(word), wordAt(word)];
    // Whether a word can do without a conjugation depends on the part of speech that it will have.
    if (own && isLeftEmpty(own.pos ? own : { ...own, pos: word.pos }, field)) return false;
    return isWanted(word, field) && !gold?.[field] && (!gold?.pos || suits(standard, gold, word, field));
  });
}

function fillCuts(model: Model, batch: Leaving[]): void {
  const untouched: CorpusSentence[] = [];
  for (const { outgoing, unfinished } of batch) {
    if (!unfinished || outgoing.spelled) continue;
    if (countDecided(outgoing.gaps!)) outgoing.filled = model.analyse(outgoing.text, outgoing.gaps).gaps;
    else untouched.push(outgoing);
  }
  model.cutAll(untouched.map(({ text }) => text)).forEach((gaps, i) => (untouched[i].filled = gaps));
}

/** Fields are found as sentences are taken, so that their words are soon garbage, which is cheap to collect. */
function* fillBatch({ model, cuts }: Fill, fields: FieldName[], batch: Leaving[]): Generator<Leaving> {
  if (cuts) fillCuts(model, batch);
  for (const one of batch) {
    const { outgoing, unfinished } = one;
    const hasWords =
      !outgoing.spelled && (outgoing.filled !== undefined || !unfinished || hasDecided(outgoing.gaps!));
    if (!fields.length || !hasWords) yield one;
    else {
      const supplied = suppliedFields(model, outgoing, outgoing.filled ?? outgoing.gaps!, fields);
      yield { ...one, outgoing: { ...outgoing, supplied } };
    }
  }
}

/** Has the model, if there is one, supply what people have not. */
export function* filledBy(
  fill: Fill | null,
  format: FormatName,
  sentences: Iterable<Leaving>,
  ledger: Ledger,
): Generator<Leaving> {
  if (!fill) return yield* sentences;
  const fields = fieldsToSupply(fill.model, format);
  const { pool } = fill;
  function* pass(batch: Leaving[], isLast: boolean): Generator<Leaving> {
    pool?.add(batch);
    for (const ready of pool?.take(isLast, ledger) ?? [batch]) yield* fillBatch(fill!, fields, ready);
  }
  const batch: Leaving[] = [];
  for (const one of sentences) if (batch.push(one) === BATCH) yield* pass(batch.splice(0), false);
  yield* pass(batch, true);
}
