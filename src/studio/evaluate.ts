import { loadModel } from '../model/index.ts';
import type { Model } from '../model/types.ts';
import { allGold, type GoldSentence } from '../project/annotations.ts';
import type { Project } from '../project/project.ts';
import { getSetting } from '../project/settings.ts';
import type { Split } from '../text/corpus.ts';
import { isComplete, type Segmented, slicer, spansOf } from '../text/gaps.ts';
import { KiremeError, type Message } from '../text/message.ts';
import { type Score, Scorer } from '../text/score.ts';
import { activeBytes, readModelFile } from './models.ts';
import { standardMismatch } from './standards.ts';

export interface Evaluation extends Score {
  split: Split;
  /** Recall of the words that the model's training data lacks; null if there are none. */
  unknownWordRecall: number | null;
  /** Sentences whose gold the model or an ancestor was trained on. */
  seen: number;
  /** The score without those, where there are some. */
  unseen: Score | null;
  /** Sentences that were annotated with a suggestion on screen. */
  assisted: number;
  notes: Message[];
}

/** Below this many words, F1 moves by more than a point with the choice of sentences. */
const SMALL_WORDS = 2000;

export const completeGold = (gold: GoldSentence[], split: Split): GoldSentence[] =>
  gold.filter((sentence) => sentence.split === split && isComplete(sentence.gaps));

export function scoreModel(model: Model, sentences: Segmented[]): Score | null {
  const scorer = new Scorer();
  for (const { text, gaps } of sentences) scorer.add(gaps, model.analyse(text).gaps);
  return scorer.score();
}

/** Scores the model in use, or a model file. The project's dictionary is left out, as it may hold words from test. */
export async function evaluate(
  project: Project,
  { split, file }: { split: Split; file?: string },
): Promise<Evaluation> {
  const model = file ? (await readModelFile(file)).model : await loadModel(activeBytes(project));
  const gold = completeGold(allGold(project), split);
  const [all, fresh] = [new Scorer(), new Scorer()];
  const unknown = { words: 0, found: 0 };
  let seen = 0;
  for (const { text, gaps } of gold) {
    const system = model.analyse(text).gaps;
    all.add(gaps, system);
    if (model.hasSeen(text)) seen++;
    else fresh.add(gaps, system);
    const ends = new Map(spansOf(system).map(({ start, end }) => [start, end]));
    const slice = slicer(text);
    for (const span of spansOf(gaps)) {
      if (model.knowsWord(slice(span))) continue;
      unknown.words++;
      if (ends.get(span.start) === span.end) unknown.found++;
    }
  }
  const score = all.score();
  if (!score) {
    throw new KiremeError({
      en: `The ${split} split has no wholly annotated sentence to score on. Annotate some, or import gold with --split ${split}.`,
      ja: `${split} には注釈が完了した文がなく、評価できません。注釈を付けるか、正解を ${split} に取り込んでください。`,
    });
  }
  const evaluation: Evaluation = {
    ...score,
    split,
    unknownWordRecall: unknown.words ? (100 * unknown.found) / unknown.words : null,
    seen,
    unseen: seen ? fresh.score() : null,
    assisted: gold.filter(({ annotations }) => annotations.some(({ assisted }) => assisted)).length,
    notes: standardMismatch(getSetting(project, 'standard'), model.info.standard, {
      en: 'The model',
      ja: 'モデル',
    }),
  };
  evaluation.notes.push(...caveats(evaluation));
  return evaluation;
}

function* caveats({ seen, unseen, assisted, words, sentences }: Evaluation): Generator<Message> {
  if (seen) {
    const f1 = unseen?.f1.toFixed(2);
    yield {
      en: `The model was trained on ${seen} of these ${sentences} sentences.${f1 ? ` Without them F1 is ${f1}.` : ''}`,
      ja: `${sentences} 文のうち ${seen} 文はモデルの学習に使われています。${f1 ? `それらを除いた F1 は ${f1} です。` : ''}`,
    };
  }
  if (assisted) {
    yield {
      en: `${assisted} sentences were annotated with suggestions on screen, which can flatter a model.`,
      ja: `${assisted} 文は候補を見ながら注釈されたため、スコアが高めに出ることがあります。`,
    };
  }
  if (words < SMALL_WORDS) {
    yield {
      en: `${words} words are still too few for a reliable score; aim for ${SMALL_WORDS}.`,
      ja: `${words} 語では信頼できるスコアになりません。${SMALL_WORDS} 語以上が目安です。`,
    };
  }
}
