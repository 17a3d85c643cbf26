// The words of train's gold, as entries for another analyser.
import { isWord } from '../../formats/corpora/attributes.ts';
import type { Term } from '../../formats/user-dictionaries/paradigm.ts';
import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { faultOfWord } from '../../text/dictionary-word.ts';
import { slicer, spansOf } from '../../text/gaps.ts';
import type { Job } from '../jobs/job.ts';
import { type CutSentence, goldFieldsOf, trainSentences } from './sentences.ts';
import { tallyStrings } from './tally.ts';

/** The model supplies only what an entry cannot do without: its tag and its conjugation. */
function* termsIn(project: Project, model: Model | null, sentence: CutSentence): Generator<Term> {
  const { text, gaps } = sentence;
  const known = new Map(goldFieldsOf(project, sentence).map((word) => [word.start, word]));
  const slice = slicer(text);
  let suggested: Map<number, Term> | undefined;
  for (const span of spansOf(gaps).filter((one) => isWord(gaps, one))) {
    const { pos, conjugationType, lemma, reading, lemmaReading, pronunciation, origin } =
      known.get(span.start) ?? {};
    const term: Term = {
      word: slice(span),
      pos,
      conjugationType,
      lemma,
      reading,
      lemmaReading,
      pronunciation,
      origin,
    };
    if (!pos && model?.hasTags) {
      suggested ??= new Map(
        model.tag(text, gaps).map(({ text: word, start, pos, conjugationType, lemma }) => [
          start,
          // A conjugated word is listed under its dictionary form.
          { word, pos, conjugationType, lemma: conjugationType && lemma },
        ]),
      );
      const guess = suggested.get(span.start);
      Object.assign(term, {
        pos: guess?.pos,
        conjugationType: guess?.conjugationType,
        lemma: lemma ?? guess?.lemma,
      });
    }
    yield term;
  }
}

/** Each word under each of its tags, with its commonest fields. A string that gold more often cuts apart is left out. */
export function goldTerms(project: Project, model: Model | null, job: Job): Term[] {
  const sentences: CutSentence[] = [];
  for (const sentence of trainSentences(project, null, job)) if (sentence.gold) sentences.push(sentence);
  const tallies = tallyStrings(sentences);
  const variants = new Map<string, Required<Pick<Term, 'count'>> & Term>();
  for (const sentence of sentences) {
    for (const term of termsIn(project, model, sentence)) {
      const key = [term.word, term.pos, term.lemma, term.reading].join('\t');
      const variant = variants.get(key) ?? variants.set(key, { ...term, count: 0 }).get(key)!;
      variant.count++;
    }
  }
  const seen = new Set<string>();
  return [...variants.values()]
    .sort((a, b) => b.count - a.count)
    .filter(({ word, pos }) => {
      const { gold, goldApart } = tallies.get(word)!;
      const isFirst = seen.size < seen.add(`${word}\t${pos}`).size;
      return isFirst && gold > goldApart && !faultOfWord(word);
    });
}
