// Replays the log of a sentence and of all that splits and joins tie it to.
import type { Change } from '../../project/cells.ts';
import { changesOfSentences, type LoggedChange } from '../../project/log.ts';
import { placedIds, splitOfLetter } from '../../project/placements.ts';
import type { Project } from '../../project/project.ts';
import { getSentence, type Sentence } from '../../project/sentences.ts';
import { relativesOf } from '../../project/successions.ts';
import { lengthOf, type Span } from '../../text/gaps.ts';

type Cell = Omit<Change, 'value'>;

/** A sentence, with its place in the text that it shares with its relatives. */
export type Placed = Sentence & Span;

/** How a sentence's text stood just after one entry of the log. */
export interface Moment {
  /** 0 is the time before any entry. */
  entry: number;
  /** What the entry did to this text. */
  changes: (LoggedChange & { of: Placed })[];
  /** The sentences that held the text then, and those that hold the same text now. */
  then: Placed[];
  now: Placed[];
  /** What a cell held then. Undefined if it has never changed. It is valid until the next moment is taken. */
  valueOf(cell: Cell): string | null | undefined;
  /** The keys of a sentence's cells of one kind that have ever changed. */
  keysOf(cell: Cell['cell'], sentence: number): string[];
}

const keyOf = ({ cell, sentence, key = '' }: Cell) => `${cell} ${sentence} ${key}`;

const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

/** Lays the sentences that are not retired end to end. */
function placed(family: Sentence[], stateOf: (sentence: Sentence) => string): Placed[] {
  let end = 0;
  return family
    .filter((sentence) => stateOf(sentence) !== 'retired')
    .sort((a, b) => a.position - b.position)
    .map((sentence) => ({ ...sentence, start: end, end: (end += lengthOf(sentence.text)) }));
}

/** The least stretch around `span` whose sentences can be swapped for those of another time, in reading order. */
function swappable(then: Placed[], now: Placed[], span: Span): Pick<Moment, 'then' | 'now'> {
  const shared = then
    .filter((a) => now.some((b) => a.start === b.start && a.position === b.position))
    .map(({ start }) => start);
  const stretch = {
    start: shared.findLast((start) => start <= span.start) ?? 0,
    end: shared.find((start) => start >= span.end) ?? Infinity,
  };
  const within = (sentence: Placed) => overlaps(sentence, stretch);
  return { then: then.filter(within), now: now.filter(within) };
}

/** Gives the state before any entry, and then the state after each entry, with its changes. */
function* replay(family: Sentence[], logged: LoggedChange[]) {
  const values = new Map(logged.toReversed().map((change) => [keyOf(change), change.before]));
  const layOut = () =>
    placed(family, ({ id, state }) => values.get(keyOf({ cell: 'state', sentence: id })) ?? state);
  let live = layOut();
  yield { entry: 0, changes: [] as LoggedChange[], live, values };
  let changes: LoggedChange[] = [];
  for (const [i, change] of logged.entries()) {
    values.set(keyOf(change), change.after);
    changes.push(change);
    if (logged[i + 1]?.entry === change.entry) continue;
    if (changes.some(({ cell }) => cell === 'state')) live = layOut();
    yield { entry: change.entry, changes, live, values };
    changes = [];
  }
}

/** The log holds a deal by document. This gives it as moves of single sentences, with splits for values. */
function changesOfFamily(project: Project, family: Sentence[]): LoggedChange[] {
  const [{ documentId }] = family;
  const logged = changesOfSentences(
    project,
    family.map(({ id }) => id),
    documentId,
  );
  const ids = logged.some(({ cell }) => cell === 'splits') ? placedIds(project, documentId) : [];
  const byAge = ids.toSorted((a, b) => a - b);
  return logged.flatMap((change) => {
    if (change.cell !== 'splits') return change;
    // The letters are of the sentences that the document had then, which are its oldest.
    const dealt = ids.filter((id) => id <= byAge[change.after!.length - 1]);
    return family.flatMap(({ id }) => {
      const at = dealt.indexOf(id);
      if (at < 0) return [];
      const [before, after] = [change.before!, change.after!].map((letters) => splitOfLetter(letters[at]));
      return before === after ? [] : { ...change, sentence: id, before, after };
    });
  });
}

/** Oldest first. Entries that touched only other parts of the relatives' text are left out. */
export function* momentsOf(project: Project, sentence: number): Generator<Moment> {
  const ids = relativesOf(project, sentence);
  const family = ids.map((id) => getSentence(project, id));
  const logged = changesOfFamily(project, family);
  const keys = new Map<string, Set<string>>();
  for (const { cell, sentence, key } of logged) {
    const kind = keyOf({ cell, sentence });
    keys.set(kind, (keys.get(kind) ?? new Set<string>()).add(key));
  }
  const places = new Map<number | null, Placed>();
  for (const { live } of replay(family, logged)) for (const one of live) places.set(one.id, one);
  const own = places.get(sentence)!;
  const present = placed(family, ({ state }) => state);
  for (const { entry, changes, live, values } of replay(family, logged)) {
    const located = changes
      // A deal moves retired sentences too.
      .filter(({ cell, sentence }) => cell !== 'splits' || live.some(({ id }) => id === sentence))
      .map((change) => ({ ...change, of: places.get(change.sentence)! }));
    if (entry && !located.some(({ of }) => overlaps(of, own))) continue;
    yield {
      entry,
      changes: located.filter(({ cell, of }) => cell === 'state' || overlaps(of, own)),
      ...swappable(live, present, own),
      valueOf: (cell) => values.get(keyOf(cell)),
      keysOf: (cell, sentence) => [...(keys.get(keyOf({ cell, sentence })) ?? [])],
    };
  }
}
