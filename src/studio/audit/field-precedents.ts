// What gold says of the same word elsewhere.
import type { FieldName, TaggedSentence, WordAttributes } from '../../text/corpus.ts';
import { fold } from '../../text/fold.ts';
import { slicer } from '../../text/gaps.ts';
import { type Fields, pickFields } from '../../text/open-fields.ts';
import { isUnitFlag, knownValue, wordsWith } from '../../text/score-fields.ts';

/** A word between its neighbours. Each text is folded, and the ends of a sentence are empty. */
export interface Occurrence {
  word: WordAttributes;
  text: string;
  before: string;
  after: string;
}

/** One value of a field, and how often gold gives it. */
export interface FieldVariant {
  value: string;
  count: number;
}

export interface Evidence {
  /** The mean log ratio of precedents against gold to precedents for it. */
  odds: number;
  /** Set where gold's value is in a clear minority. `row` is that of a word with the commonest value. */
  minority?: { variants: FieldVariant[]; row: Fields };
}

type Tally = Map<Fields, number>;

/** From the closest likeness to the word alone. */
const CONTEXTS: ((occurrence: Occurrence) => string)[] = [
  ({ before, after }) => `${before}\n${after}\n`,
  ({ after }) => `\n${after}`,
  ({ before }) => `${before}\t`,
  () => '',
];
const SMOOTHING = 0.5;
/** A word such as で has several right answers, so with other neighbours only a rare one is suspect. */
const RARE = 20;

export function occurrencesIn({ text, gaps, attributes }: TaggedSentence): Occurrence[] {
  const slice = slicer(text);
  const words = wordsWith(gaps, attributes);
  const texts = words.map((word) => fold(slice(word)));
  return words.map((word, i) => ({
    word,
    text: texts[i],
    before: texts[i - 1] ?? '',
    after: texts[i + 1] ?? '',
  }));
}

export class FieldPrecedents {
  private readonly byText = new Map<string, Occurrence[]>();
  private readonly tallies = new Map<string, Map<string, Tally>>();

  constructor(
    gold: TaggedSentence[],
    private readonly fields: readonly FieldName[],
  ) {
    for (const occurrence of gold.filter(({ attributes }) => attributes.length).flatMap(occurrencesIn)) {
      if (!this.byText.has(occurrence.text)) this.byText.set(occurrence.text, []);
      this.byText.get(occurrence.text)!.push(occurrence);
    }
  }

  /** A word's rows with their counts, in each context. */
  private talliesOf(text: string): Map<string, Tally> {
    let tallies = this.tallies.get(text);
    if (tallies) return tallies;
    this.tallies.set(text, (tallies = new Map<string, Tally>()));
    const rows = new Map<string, Fields>();
    for (const occurrence of this.byText.get(text) ?? []) {
      const key = this.fields.map((field) => occurrence.word[field]).join('\n');
      if (!rows.has(key)) rows.set(key, pickFields(occurrence.word, this.fields));
      for (const context of CONTEXTS.map((keyOf) => keyOf(occurrence))) {
        const tally = tallies.get(context) ?? new Map<Fields, number>();
        tallies.set(context, tally.set(rows.get(key)!, (tally.get(rows.get(key)!) ?? 0) + 1));
      }
    }
    return tallies;
  }

  /** For one of the occurrences that were counted. Any field but the part of speech is compared within that. */
  evidenceAt(occurrence: Occurrence): (field: FieldName, gold: string) => Evidence {
    const tallies = this.talliesOf(occurrence.text);
    const contexts = CONTEXTS.map((keyOf) => tallies.get(keyOf(occurrence)) ?? new Map<Fields, number>());
    return (field, gold) => {
      const valueIn = (row: Fields) =>
        field === 'pos' || row.pos === occurrence.word.pos ? knownValue(row, field) : undefined;
      const evidence: Evidence = { odds: 0 };
      let [heard, isBacked] = [0, false];
      for (const tally of contexts) {
        let [alike, against] = [-1, 0];
        for (const [row, count] of tally) {
          const value = valueIn(row);
          if (value === gold) alike += count;
          else if (value !== undefined) against += count;
        }
        if (alike + against <= 0) continue;
        heard++;
        evidence.odds += Math.log((against + SMOOTHING) / (alike + SMOOTHING));
        // Closer precedents come first, and settle the matter if they side with gold.
        isBacked ||= alike >= against;
        const isAlone = tally === contexts.at(-1);
        const times = isAlone && (alike > 0 || isUnitFlag(field)) ? RARE : 1;
        if (!isBacked && against > times * (alike + 1))
          evidence.minority ??= minorityIn(tally, valueIn, gold);
      }
      return { ...evidence, odds: heard && evidence.odds / heard };
    };
  }
}

function minorityIn(
  tally: Tally,
  valueIn: (row: Fields) => string | undefined,
  gold: string,
): Evidence['minority'] {
  const counts = new Map<string, number>();
  for (const [row, count] of tally) {
    const value = valueIn(row);
    if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + count);
  }
  const variants = Array.from(counts, ([value, count]) => ({ value, count })).sort(
    (a, b) => b.count - a.count,
  );
  const [commonest] = variants;
  if (commonest.count === counts.get(gold)) return undefined;
  const [[row]] = [...tally].filter(([one]) => valueIn(one) === commonest.value).sort((a, b) => b[1] - a[1]);
  return { variants, row };
}
