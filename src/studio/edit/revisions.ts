// A sentence's history, as people read it.
import { rulingLayer, wordsIn } from '../../project/annotations.ts';
import { type Actor, findAnnotator } from '../../project/annotators.ts';
import { intendedSpan } from '../../project/audit.ts';
import type { Change } from '../../project/cells.ts';
import { findLayer } from '../../project/layers.ts';
import { type Entry, getEntry } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { FIELD_NAMES, type FieldName } from '../../text/corpus.ts';
import { type Segmented, slicer, unknownGaps } from '../../text/gaps.ts';
import { changesToRestore, colleagueLayer, isRestructured, visibleChanges } from './restore.ts';
import { type Moment, momentsOf } from './timeline.ts';

/** Whose decision it is: a ruling, or the vote of `name`, where that is not the entry's author. */
interface Voice {
  ruling: boolean;
  name?: string;
}

/** One thing that an entry did. */
export type Effect =
  | ({ kind: 'cuts'; changed: number[] } & Segmented & Voice)
  | ({ kind: 'uncut' } & Voice)
  /** An empty value says that the word has none, and null takes the decision back. */
  | ({ kind: 'fields'; word: string; fields: { name: FieldName; value: string | null }[] } & Voice)
  | { kind: 'flag'; note: string | null }
  | { kind: 'skip' | 'exclude'; on: boolean }
  /** `name` is the assignee, or the words that are marked. */
  | { kind: 'assign' | 'intended'; on: boolean; name: string }
  | { kind: 'deal'; from: string; to: string }
  | { kind: 'sentences'; texts: string[] };

/** What restoring can change. */
export type Aspect =
  'sentences' | 'cuts' | 'fields' | 'rulings' | 'flag' | 'skip' | 'exclusion' | 'assignments' | 'intended';

export interface Revision {
  /** The log entry, or 0 for the sentence as it was imported. */
  id: number;
  entry?: Pick<Entry, 'annotatorName' | 'at' | 'origin' | 'action' | 'step'>;
  effects: Effect[];
  /** Empty where the sentence stands so now. */
  restores: Aspect[];
  /** It is a colleague's work, so restoring takes it over as one's own decision. */
  adopts: boolean;
}

type Located = Moment['changes'][number];

/** Of a longer sentence, only this much around the change is shown. */
const EXCERPT = 120;

const shortened = (text: string) =>
  text.length > EXCERPT ? `${text.slice(0, EXCERPT).toWellFormed()}…` : text;

function cutsOf({ of: { text }, before, after }: Located, voice: Voice): Effect[] {
  if (after === null) return [{ kind: 'uncut', ...voice }];
  const earlier = before ?? unknownGaps(text);
  const changed = [...after].flatMap((gap, i) => (gap === earlier[i] ? [] : i));
  const start = after.length > EXCERPT ? Math.max(0, changed[0] - EXCERPT / 4) : 0;
  const end = start + EXCERPT + 1;
  // Pointing at every gap of a confirmed sentence would point at none.
  const pointed = changed.length <= Math.max(1, after.length / 4) ? changed : [];
  const excerpt = { text: slicer(text)({ start, end }), gaps: after.slice(start, end - 1) };
  return [{ kind: 'cuts', ...excerpt, changed: pointed.map((gap) => gap - start), ...voice }];
}

function fieldsOf({ of, before, after }: Located, voice: Voice): Effect[] {
  const [earlier, later] = [before, after].map(
    (json) => new Map(wordsIn(json).map((word) => [`${word.start} ${word.end}`, word])),
  );
  const slice = slicer(of.text);
  const words = [...new Map([...earlier, ...later])].sort(([, a], [, b]) => a.start - b.start);
  return words.flatMap(([span, word]) => {
    const fields = FIELD_NAMES.filter((name) => earlier.get(span)?.[name] !== later.get(span)?.[name]).map(
      (name) => ({ name, value: later.get(span)?.[name] ?? null }),
    );
    return fields.length ? { kind: 'fields', word: slice(word), fields, ...voice } : [];
  });
}

function effectsOf(project: Project, entry: Entry, changes: Located[]): Effect[] {
  // A split or join copies every layer, and so says nothing of any one.
  const made = changes.filter(({ cell, before }) => cell === 'state' && before === 'retired');
  const texts = made.toSorted((a, b) => a.of.start - b.of.start).map(({ of }) => shortened(of.text));
  if (made.length) return [{ kind: 'sentences', texts }];
  const effects = changes.flatMap((change): Effect | Effect[] => {
    const { cell, key, before, after, of } = change;
    if (cell === 'gaps' || cell === 'attributes') {
      const { kind, annotator } = findLayer(project, +key)!;
      const other = annotator === null || annotator === entry.annotator ? undefined : annotator;
      const voice = {
        ruling: kind === 'ruling',
        name: other ? findAnnotator(project, other)!.name : undefined,
      };
      return (cell === 'gaps' ? cutsOf : fieldsOf)(change, voice);
    }
    if (cell === 'flag') return { kind: 'flag', note: after };
    if (cell === 'skip') return { kind: 'skip', on: after !== null };
    if (cell === 'state') return { kind: 'exclude', on: after === 'excluded' };
    if (cell === 'assignment')
      return { kind: 'assign', on: after !== null, name: findAnnotator(project, +key)!.name };
    if (cell === 'splits') return { kind: 'deal', from: before!, to: after! };
    if (cell !== 'intended') return [];
    const name = shortened(slicer(of.text)(intendedSpan((after ?? before)!)));
    return { kind: 'intended', on: after !== null, name };
  });
  // One finding marks several gaps, and one deal may move several parts of the text.
  const isShared = ({ kind }: Effect) => kind === 'intended' || kind === 'deal';
  return [
    ...new Map(effects.map((effect, i) => [isShared(effect) ? JSON.stringify(effect) : i, effect])).values(),
  ];
}

function aspectOf(project: Project, { cell, key }: Change): Aspect {
  if (cell === 'flag' || cell === 'skip' || cell === 'intended') return cell;
  if (cell === 'assignment') return 'assignments';
  if (cell === 'state') return 'exclusion';
  return Number(key) === rulingLayer(project) ? 'rulings' : cell === 'gaps' ? 'cuts' : 'fields';
}

function revisionAt(project: Project, actor: Actor, moment: Moment): Revision | undefined {
  const visible = visibleChanges(project, actor, moment);
  const logged = getEntry(project, moment.entry);
  const effects = logged ? effectsOf(project, logged, visible) : [];
  if (logged && !effects.length) return undefined;
  const colleague = colleagueLayer(project, actor, visible);
  const aspects =
    !colleague && isRestructured(moment)
      ? ['sentences' as const]
      : changesToRestore(project, actor, moment, colleague).map((change) => aspectOf(project, change));
  const { annotatorName, at, origin, action, step } = logged ?? ({} as Entry);
  return {
    id: moment.entry,
    entry: logged && { annotatorName, at, origin, action, step },
    effects,
    restores: [...new Set(aspects)],
    adopts: !!colleague,
  };
}

/** What happened to a sentence's text, as far as a person may see it: newest first, down to the import. */
export function historyOf(project: Project, actor: Actor, sentence: number): Revision[] {
  const revisions = project
    .read(() => Array.from(momentsOf(project, sentence), (moment) => revisionAt(project, actor, moment)))
    .filter((revision) => !!revision);
  return revisions.length > 1 ? revisions.reverse() : [];
}
