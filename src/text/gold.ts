import { type Gaps, mapGaps, overlay, UNKNOWN } from './gaps.ts';

export type LayerKind = 'ruling' | 'annotator' | 'imported' | 'suggestion';

export interface Voter {
  kind: LayerKind;
  /** Set for the kind `annotator`. */
  annotator: number | null;
}

/** What one layer says of a sentence's gaps. Lists of votes come weakest first. */
export interface Vote extends Voter {
  gaps: Gaps;
}

/** What a gap, or a field of a word, is to one person. Each is a letter, so that a sentence's are one string. */
export const STATUS = {
  /** Nothing is decided that this person may see. */
  open: '?',
  /** Their own vote, which is not gold, or not known to be: the work is blind. */
  own: 'o',
  /** Gold from an import or from their own vote alone. */
  gold: 'g',
  /** Gold that rests on another person's vote. */
  agreed: 'a',
  /** People differ and the lead has not ruled, so there is no gold. */
  disputed: 'd',
  /** Gold by the lead's ruling, whatever anyone voted. */
  ruled: 'r',
} as const;
export type Status = (typeof STATUS)[keyof typeof STATUS];

export const isGold = (status: string): boolean =>
  status === STATUS.gold || status === STATUS.agreed || status === STATUS.ruled;

export interface Viewer {
  /** The sentence is blind and someone has yet to finish it, so it has no gold. */
  sealed: boolean;
  /** The annotator who looks, if any. */
  person?: number;
  /** They have blind work left, so gold that would show a colleague's vote is held back. */
  blind?: boolean;
}

/** What is said of one gap or field. Undefined is no vote. */
export interface Ballot {
  ruling?: string;
  /** By annotator. */
  votes: Map<number, string>;
  imported?: string;
}

export interface Verdict {
  status: Status;
  gold?: string;
  own?: string;
  /** Of a field: what would be gold, were it not given with a part of speech that is disputed. */
  pending?: string;
}

/** Takes a layer's word into a ballot, over what weaker layers of the same voice said. */
export function cast(ballot: Ballot, { kind, annotator }: Voter, value: string): void {
  if (kind === 'annotator') ballot.votes.set(annotator!, value);
  else if (kind !== 'suggestion') ballot[kind] = value;
}

/**
 * The one rule for gold, of gaps and of fields: the lead's ruling, else what all annotators who decided agree on,
 * else the imported gold. A sealed sentence has none.
 */
export function verdictOf(
  { ruling, votes, imported }: Ballot,
  { sealed, person = 0, blind }: Viewer,
): Verdict {
  const own = votes.get(person);
  const colleagues = votes.size > (own === undefined ? 0 : 1);
  if (sealed || (blind && colleagues && ruling === undefined))
    return { status: own === undefined ? STATUS.open : STATUS.own, own };
  if (ruling !== undefined) return { status: STATUS.ruled, gold: ruling, own };
  const values = new Set(votes.values());
  // An emptied field is unknown, and unknown is no vote against a value.
  if (values.size > 1) values.delete('');
  const [gold = imported, rival] = values;
  if (rival !== undefined) return { status: STATUS.disputed, own };
  if (gold === undefined) return { status: STATUS.open };
  return { status: colleagues ? STATUS.agreed : STATUS.gold, gold, own };
}

/** A sentence's gaps as they stand for one person. */
export interface GoldView {
  /** Never anything but gold. */
  gold: Gaps;
  /** Their own votes, overruled and disputed ones too. */
  own: Gaps;
  /** A letter of `STATUS` for each gap. */
  status: string;
}

/** @param length How many gaps the sentence has. */
export function goldView(votes: readonly Vote[], length: number, viewer: Viewer): GoldView {
  const view = { gold: '', own: '', status: '' };
  // A sentence's gaps have only a few different ballots among them.
  const verdicts = new Map<string, Verdict>();
  for (let i = 0; i < length; i++) {
    let marks = '';
    for (const { gaps } of votes) marks += gaps[i];
    if (!verdicts.has(marks)) {
      const ballot: Ballot = { votes: new Map() };
      for (const vote of votes) if (vote.gaps[i] !== UNKNOWN) cast(ballot, vote, vote.gaps[i]);
      verdicts.set(marks, verdictOf(ballot, viewer));
    }
    const { status, gold = UNKNOWN, own = UNKNOWN } = verdicts.get(marks)!;
    view.gold += gold;
    view.own += own;
    view.status += status;
  }
  return view;
}

/** What a screen draws as decided: gold, and the person's own vote where there is none. */
export const decidedIn = ({ gold, own }: GoldView): Gaps => overlay(gold, own);

/** A sentence's gold, unknown where it is disputed. Null if it is sealed, or if there are only suggestions. */
export function goldOf(votes: readonly Vote[], sealed: boolean): Gaps | null {
  const counted = votes.filter((vote) => vote.kind !== 'suggestion');
  if (sealed || !counted.length) return null;
  // Most sentences have one layer, and a lone voice is gold.
  return counted.length === 1 ? counted[0].gaps : goldView(counted, counted[0].gaps.length, { sealed }).gold;
}

/** Lays votes over one another, the last on top. Null when there are none. */
export const stack = (votes: readonly Vote[]): Gaps | null =>
  votes.reduce<Gaps | null>((under, { gaps }) => (under === null ? gaps : overlay(gaps, under)), null);

export const votesOfKind = <V extends Voter>(votes: readonly V[], kind: LayerKind): V[] =>
  votes.filter((vote) => vote.kind === kind);

/** What each annotator has decided. */
export function decisionsByAnnotator(votes: readonly Vote[]): Map<number, Gaps> {
  const decisions = new Map<number, Gaps>();
  for (const { annotator, gaps } of votes) {
    if (annotator !== null) decisions.set(annotator, overlay(gaps, decisions.get(annotator) ?? gaps));
  }
  return decisions;
}

/** What a person does to a gap or field. */
export interface Decision<Value> {
  /** What they set themselves. */
  changed?: Value;
  /** What stood on screen when they confirmed, changed or not. */
  confirmed?: Value;
}

/** What to lay over the person's own layer, and over the layer of rulings. */
export interface Writes<Value> {
  own: Value;
  ruling: Value;
}

/**
 * The one rule for where a decision is written. Where others have spoken, the lead's vote could only make or keep a
 * dispute, so the lead's change is a ruling, and leaves every vote as it was. Any other change is the person's vote.
 * Confirming votes only where the person has not voted: to let a ruling stand is not to change one's answer.
 */
export function writesFor(
  { status, gold, own }: Verdict,
  isLead: boolean,
  { changed, confirmed }: Decision<string>,
): Partial<Writes<string>> {
  const vote = confirmed === undefined ? undefined : (own ?? confirmed);
  const rules = isLead && (status === STATUS.agreed || status === STATUS.disputed || status === STATUS.ruled);
  if (!rules) return { own: changed ?? vote };
  return { own: vote, ruling: changed === gold ? undefined : changed };
}

const known = (mark?: string) => (mark === UNKNOWN ? undefined : mark);

/** `writesFor`, for each gap. Unknown is a gap left alone, in the decision and in the result. */
export function gapWrites(view: GoldView, isLead: boolean, decision: Decision<Gaps>): Writes<Gaps> {
  const writes = { own: '', ruling: '' };
  for (let i = 0; i < view.status.length; i++) {
    const verdict = { status: view.status[i] as Status, gold: known(view.gold[i]), own: known(view.own[i]) };
    const { own = UNKNOWN, ruling = UNKNOWN } = writesFor(verdict, isLead, {
      changed: known(decision.changed?.[i]),
      confirmed: known(decision.confirmed?.[i]),
    });
    writes.own += own;
    writes.ruling += ruling;
  }
  return writes;
}

/** The view once a decision is saved, for a screen that does not wait. Only the server knows if a dispute has ended. */
export function viewAfter(
  view: GoldView,
  isLead: boolean,
  sealed: boolean,
  decision: Decision<Gaps>,
): GoldView {
  const writes = gapWrites(view, isLead, decision);
  const own = overlay(writes.own, view.own);
  const status = mapGaps(view.status, (before, i) => {
    if (writes.ruling[i] !== UNKNOWN) return STATUS.ruled;
    if (own[i] === view.own[i] || before === STATUS.ruled || before === STATUS.disputed) return before;
    if (before === STATUS.agreed) return own[i] === view.gold[i] ? before : STATUS.disputed;
    return sealed ? STATUS.own : STATUS.gold;
  });
  const ruled = overlay(writes.ruling, view.gold);
  const gold = mapGaps(status, (now, i) =>
    now === STATUS.gold ? (known(own[i]) ?? ruled[i]) : isGold(now) ? ruled[i] : UNKNOWN,
  );
  return { gold, own, status };
}
