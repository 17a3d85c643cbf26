// The words of a project's text that its model's dictionary lacks.
import { inDictionaryForm } from '../../formats/user-dictionaries/paradigm.ts';
import type { ListedWord, Model } from '../../model/types.ts';
import { goldBetween } from '../../project/annotations.ts';
import { dictionaryWords, rejectedWords } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import { textOf } from '../../project/sentences.ts';
import { faultOfWord } from '../../text/dictionary-word.ts';
import { CUT, JOINED, overlay, slicer, type Span, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import { widener } from '../excerpt.ts';
import type { Job } from '../jobs/job.ts';
import { ModelCache } from '../models/cache.ts';
import { evidenceFor, isCutApart, likenessOf } from './likeness.ts';
import { fieldsOfWords, trainSentences } from './sentences.ts';
import { isLexical, type Occurrence, type Tally, tallyStrings } from './tally.ts';

export interface Context {
  sentence: number;
  offset: number;
  before: string;
  /** The word as it stands there, which may be a conjugated form. */
  form: string;
  after: string;
}

/** A verb or an adjective stands in its dictionary form. */
export interface NewWord extends ListedWord {
  /** How often it occurs, whole or cut apart, and how often it is one word in gold. */
  count: number;
  inGold: number;
  /** From 0 to 1: the chance that it is one word. */
  likeness: number;
  /** The pieces, if the model mostly cuts it apart. */
  parts?: string[];
  contexts: Context[];
}

export interface VocabularyOptions {
  top: number;
  /** Lists only the words that the model mostly cuts apart. */
  apart?: boolean;
}

/** Of each kind, so many of the commonest strings are looked at closely. */
const EXAMINED = 30_000;
/** A word that is certain outranks a doubtful one that is far commoner. */
const CAUTION = 4;
const LEAST_LIKENESS = 0.1;
const CONTEXTS = 3;
/** The characters shown on each side. */
const CONTEXT = 14;
/** A model with no dictionary lacks these too, but they are not what a domain adds. */
const FUNCTION_WORD = /^[ぁ-ん]{1,3}$/;

const countOf = ({ whole, apart }: Tally) => whole + apart;

function isNew(word: string, tally: Tally, model: Model | null): boolean {
  if (!isLexical(word) || faultOfWord(word) || tally.goldApart > tally.gold) return false;
  if (model?.info.dictionaryWords) return !model.lookUp(word);
  // With no dictionary, what the model learnt elsewhere stands in for one.
  return !FUNCTION_WORD.test(word) && (tally.gold > 0 || !model?.knowsWord(word));
}

/** The strings worth a close look, before anyone's decisions on them. */
function candidatesIn(tallies: Map<string, Tally>, model: Model | null): [string, Tally][] {
  const found = [...tallies].filter(([word, tally]) => isNew(word, tally, model));
  found.sort(([, a], [, b]) => countOf(b) - countOf(a));
  return [false, true].flatMap((apart) =>
    found.filter(([, tally]) => isCutApart(tally) === apart).slice(0, EXAMINED),
  );
}

function contextOf(text: string, { sentence, start, end }: Occurrence): Context {
  const slice = slicer(text);
  const around = widener(text)({ start: Math.max(0, start - CONTEXT), end: end + CONTEXT });
  const [before, after] = [
    slice({ start: around.start, end: start }),
    slice({ start: end, end: around.end }),
  ];
  return { sentence, offset: start, before, form: slice({ start, end }), after };
}

function asOneWord(text: string, { start, end }: Span): string {
  const marks = `${UNKNOWN.repeat(start)}${CUT}${JOINED.repeat(end - start - 1)}${CUT}`;
  const { length } = unknownGaps(text);
  return marks.slice(1, length + 1).padEnd(length, UNKNOWN);
}

function fieldsAt(project: Project, model: Model | null, text: string, place: Occurrence) {
  const { sentence: id, start, end } = place;
  const [gold] = goldBetween(project, id, id);
  const decided = overlay(asOneWord(text, place), gold?.gaps ?? unknownGaps(text));
  const gaps = model?.analyse(text, decided).gaps ?? decided;
  const words = fieldsOfWords(project, model, { id, text, gaps, gold });
  const { pos, reading, lemma, conjugationType } =
    words.find((word) => word.start === start && word.end === end) ?? {};
  return { pos, reading, lemma, conjugationType };
}

interface Ranked {
  word: string;
  tally: Tally;
  likeness: number;
}

const rankOf = ({ tally, likeness }: Ranked) => Math.log(1 + countOf(tally)) * likeness ** CAUTION;

function describe(project: Project, model: Model | null, { word, tally, likeness }: Ranked): NewWord {
  const text = ({ sentence }: Occurrence) => textOf(project, sentence) ?? '';
  const [first] = tally.occurrences;
  return {
    ...inDictionaryForm({ word, count: countOf(tally), ...fieldsAt(project, model, text(first), first) }),
    inGold: tally.gold,
    likeness: Math.round(100 * likeness) / 100,
    parts: isCutApart(tally) ? tally.parts : undefined,
    contexts: tally.occurrences.slice(0, CONTEXTS).map((place) => contextOf(text(place), place)),
  };
}

/** Best first, without those that were accepted or rejected. */
export async function findNewWords(
  project: Project,
  { top, apart }: VocabularyOptions,
  job: Job = {},
): Promise<NewWord[]> {
  const model = await new ModelCache(project).latest();
  const tallies = tallyStrings(trainSentences(project, model, job));
  const decided = new Set([...dictionaryWords(project), ...rejectedWords(project)]);
  const text = (sentence: number) => textOf(project, sentence) ?? '';
  return project.read(() => {
    const ranked = candidatesIn(tallies, model)
      .filter(([word, tally]) => !decided.has(word) && (!apart || isCutApart(tally)))
      .map(([word, tally]): Ranked => {
        const likeness =
          tally.gold || !model
            ? tally.gold / (tally.gold + tally.goldApart)
            : likenessOf(tally, evidenceFor(word, tally, tallies, model, text));
        return { word, tally, likeness };
      })
      .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
      .sort((a, b) => rankOf(b) - rankOf(a));
    const found = new Map<string, NewWord>();
    for (const one of ranked) {
      if (found.size === top) break;
      const word = describe(project, model, one);
      const otherForm = found.get(word.word);
      if (otherForm) {
        otherForm.count += word.count;
        otherForm.inGold += word.inGold;
        otherForm.contexts = [...otherForm.contexts, ...word.contexts].slice(0, CONTEXTS);
      } else if (!decided.has(word.word)) found.set(word.word, word);
    }
    return [...found.values()];
  });
}
