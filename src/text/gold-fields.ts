// The rules of gold.ts, for each field of each word. An empty value takes away the one beneath it.
import type { FieldName, WordAttributes } from './corpus.ts';
import { type Gaps, type Span, spansOf } from './gaps.ts';
import {
  type Ballot,
  cast,
  type Decision,
  STATUS,
  type Verdict,
  verdictOf,
  type Viewer,
  type Voter,
  type Writes,
  writesFor,
} from './gold.ts';

/** What one layer says of a sentence's words. */
export interface FieldVote extends Voter {
  words: WordAttributes[];
}

/** A span with something for some of its fields. */
export type WordWith<Value> = Span & Partial<Record<FieldName, Value>>;

export const withoutSpan = <Value>({ start: _, end: __, ...fields }: Partial<WordWith<Value>> = {}) => fields;

export function fieldsOf<Value>(word: Partial<WordWith<Value>> = {}): [FieldName, Value][] {
  const fields: [FieldName, Value][] = [];
  for (const key of Object.keys(word) as (keyof typeof word)[])
    if (key !== 'start' && key !== 'end' && word[key] !== undefined) fields.push([key, word[key] as Value]);
  return fields;
}

/** Values by span and field. */
class WordTable<Value> {
  private readonly bySpan = new Map<string, WordWith<Value>>();

  constructor(words: readonly WordWith<Value>[] = []) {
    for (const word of words) for (const [field, value] of fieldsOf(word)) this.set(word, field, value);
  }

  get({ start, end }: Span, field: FieldName): Value | undefined {
    return this.bySpan.get(`${start} ${end}`)?.[field];
  }

  set({ start, end }: Span, field: FieldName, value: Value | undefined): void {
    if (value === undefined) return;
    const key = `${start} ${end}`;
    if (!this.bySpan.has(key)) this.bySpan.set(key, { start, end });
    (this.bySpan.get(key) as Record<FieldName, Value>)[field] = value;
  }

  words(): WordWith<Value>[] {
    return [...this.bySpan.values()].sort((a, b) => a.start - b.start || a.end - b.end);
  }
}

/** Changes each field's value, and leaves out those that become undefined. */
export function mapFields<From, To>(
  words: readonly WordWith<From>[],
  change: (value: From) => To | undefined,
): WordWith<To>[] {
  const table = new WordTable<To>();
  for (const word of words)
    for (const [field, value] of fieldsOf(word)) table.set(word, field, change(value));
  return table.words();
}

/** `over` wherever it states a field, and `under` elsewhere. */
export const overlayFields = (
  over: readonly WordAttributes[],
  under: readonly WordAttributes[],
): WordAttributes[] => new WordTable<string>([...under, ...over]).words();

/** These are true only of the part of speech that they were given with. */
export const WITH_POS: FieldName[] = ['conjugationType', 'conjugationForm', 'lemma', 'lemmaReading', 'upos'];

/** The verdict on such a field while the part of speech is disputed: a vote is gold only if every side gave it. */
function pendingOn(pos: Ballot, { votes }: Ballot, verdict: Verdict): Verdict {
  const { status, gold, own } = verdict;
  if (!gold || !votes.size || status === STATUS.ruled) return verdict;
  const sides = [...pos.votes].filter(([, side]) => side);
  const gave = new Set(sides.flatMap(([person, side]) => (votes.get(person) === gold ? side : [])));
  if (sides.every(([, side]) => gave.has(side))) return verdict;
  return { status: status === STATUS.agreed ? STATUS.disputed : STATUS.own, own, pending: gold };
}

/** Each field that a layer states, as it stands for one person. It holds only while its span is a word. */
export function fieldsView(votes: readonly FieldVote[], viewer: Viewer): WordWith<Verdict>[] {
  const ballots = new WordTable<Ballot>();
  for (const vote of votes) {
    for (const word of vote.words) {
      for (const [field, value] of fieldsOf<string>(word)) {
        const ballot = ballots.get(word, field) ?? { votes: new Map() };
        cast(ballot, vote, value);
        ballots.set(word, field, ballot);
      }
    }
  }
  const view = mapFields(ballots.words(), (ballot: Ballot) => {
    const verdict = verdictOf(ballot, viewer);
    return verdict.status === STATUS.open ? undefined : verdict;
  });
  for (const word of view.filter(({ pos }) => pos?.status === STATUS.disputed)) {
    for (const field of WITH_POS.filter((name) => word[name]))
      word[field] = pendingOn(ballots.get(word, 'pos')!, ballots.get(word, field)!, word[field]!);
  }
  return view;
}

/** Whether people differ on a field of one of the words that `gaps` make. */
export function hasDisputedField(view: readonly WordWith<Verdict>[], gaps: Gaps): boolean {
  const ends = new Map(spansOf(gaps).map(({ start, end }) => [start, end]));
  return view.some(
    (word) =>
      ends.get(word.start) === word.end &&
      fieldsOf<Verdict>(word).some(([, { status }]) => status === STATUS.disputed),
  );
}

/** What would stand if the parts of speech were ruled on, and nothing else. */
export const standingFields = (view: readonly WordWith<Verdict>[]): WordAttributes[] =>
  mapFields(view, ({ gold, pending, own }: Verdict) => gold ?? pending ?? own);

/** What a screen draws as decided: gold, and the person's own vote where there is none. */
export const drawnFields = (view: readonly WordWith<Verdict>[]): WordAttributes[] =>
  mapFields(view, ({ gold, own }: Verdict) => gold ?? own);

/** The gold of an unsealed sentence's fields. A disputed one is empty, so that no imported value shows through. */
export const goldFields = (votes: readonly FieldVote[]): WordAttributes[] =>
  mapFields(fieldsView(votes, { sealed: false }), ({ gold = '' }: Verdict) => gold);

/** `writesFor`, for each field that the decision states. */
export function fieldWrites(
  view: readonly WordWith<Verdict>[],
  isLead: boolean,
  decision: Decision<readonly WordAttributes[]>,
): Writes<WordAttributes[]> {
  const verdicts = new WordTable<Verdict>(view);
  const [changed, confirmed] = [decision.changed, decision.confirmed].map(
    (words) => new WordTable<string>(words),
  );
  const [own, ruling] = [new WordTable<string>(), new WordTable<string>()];
  for (const word of [...changed.words(), ...confirmed.words()]) {
    for (const [field] of fieldsOf(word)) {
      const writes = writesFor(verdicts.get(word, field) ?? { status: STATUS.open }, isLead, {
        changed: changed.get(word, field),
        confirmed: confirmed.get(word, field),
      });
      own.set(word, field, writes.own);
      ruling.set(word, field, writes.ruling);
    }
  }
  return { own: own.words(), ruling: ruling.words() };
}

/** Takes back the change from `before` to `after`, field by field. `moved`: one has changed since, and is left alone. */
export function revertFields(
  before: WordAttributes[],
  after: WordAttributes[],
  now: WordAttributes[],
): { words: WordAttributes[]; moved: boolean } {
  const [was, became, is] = [before, after, now].map((words) => new WordTable<string>(words));
  const result = new WordTable<string>();
  let moved = false;
  for (const word of overlayFields(now, [...before, ...after])) {
    for (const [field] of fieldsOf(word)) {
      const [old, made, present] = [was, became, is].map((table) => table.get(word, field));
      moved ||= old !== made && present !== made && present !== old;
      result.set(word, field, present === made ? old : present);
    }
  }
  return { words: result.words(), moved };
}
