// Gives words their fields together with the alternatives and the doubt.
import type { WordAttributes } from '../text/corpus.ts';
import { type Gaps, lengthOf, slicer, spansOf } from '../text/gaps.ts';
import type { Engine } from './engine.ts';
import { Candidates } from './rows/candidates.ts';
import { ROW_FIELDS, type RowFields } from './rows/columns.ts';
import { hasRows } from './rows/sections.ts';
import { checked } from './status.ts';
import type { AnalysedWord, TaggedWord } from './types.ts';
import { Units } from './units/units.ts';

type Known = (word: WordAttributes) => WordAttributes | undefined;

export class WordAnalyser {
  private readonly units: Units;
  private readonly candidates?: Candidates;

  constructor(private readonly engine: Engine) {
    this.units = new Units(engine, engine.file.sections);
    if (hasRows(engine.file.sections)) this.candidates = new Candidates(engine);
  }

  analyse(text: string, gaps: Gaps, known: readonly WordAttributes[] = [], most = Infinity): AnalysedWord[] {
    const { engine, candidates } = this;
    checked(engine.run.prepareFields());
    if (!text) return [];
    const byStart = new Map(known.map((word) => [word.start, word]));
    const knownOf: Known = ({ start, end }) =>
      byStart.get(start)?.end === end ? byStart.get(start) : undefined;
    const words = this.units.analyse(lengthOf(text), known, () =>
      candidates
        ? this.rank(candidates, text, gaps, knownOf, Math.max(1, most))
        : engine.tag(text, gaps).map((word) => this.withoutRivals(word)),
    );
    for (const word of known.length ? words : []) keepKnown(word, knownOf(word));
    return words;
  }

  private rank(
    candidates: Candidates,
    text: string,
    gaps: Gaps,
    knownOf: Known,
    most: number,
  ): AnalysedWord[] {
    const { engine } = this;
    const found = new Map<number, AnalysedWord>();
    for (const { sentence, words } of engine.parts(text, gaps)) {
      candidates.constrain(words.map(knownOf));
      engine.run.analyseFields(sentence);
      words.forEach((word, index) => found.set(word.start, candidates.of(index, word, most)));
    }
    // The kernel passes over blanks, which have no fields.
    const slice = slicer(text);
    return spansOf(gaps).map(
      (span) => found.get(span.start) ?? this.withoutRivals({ text: slice(span), ...span }),
    );
  }

  /** A blank, or a word from the tagger of 0.1.0, which gives one row and no doubt. */
  private withoutRivals(word: TaggedWord): AnalysedWord {
    const fields = ROW_FIELDS.filter((field) => this.engine.fields.includes(field));
    const row: RowFields = Object.fromEntries(
      fields.flatMap((field) => (word[field] ? [[field, word[field]]] : [])),
    );
    const margins = Object.fromEntries(fields.map((field) => [field, Infinity]));
    return { ...word, candidates: [{ ...row, cost: 0 }], margins };
  }
}

/** What is known holds even of a field that the model does not have. */
function keepKnown(word: AnalysedWord, known: RowFields = {}): void {
  for (const field of ROW_FIELDS) {
    if (!known[field] || word[field] === known[field]) continue;
    for (const row of [word, ...word.candidates]) row[field] = known[field];
    word.margins[field] = Infinity;
  }
}
