import { createHash } from 'node:crypto';
import { allGold, type GoldSentence } from '../../project/annotations.ts';
import { lastEntryId, touchedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { lastSentenceId } from '../../project/sentences.ts';
import { countDecided, type Segmented } from '../../text/gaps.ts';
import { withoutGraphemeGaps } from '../../text/graphemes.ts';
import { completeGold } from './score.ts';
import { heldOutFilter } from './held-out.ts';

export interface DataSummary {
  sentences: number;
  /** Decided gaps. */
  gaps: number;
  /** Dealt sentences that were left out because their text is also in dev or test. */
  withheld: number;
  /** Sentences of a given split that were used although their text is also in dev or test. */
  overlap: number;
  /** Equal for equal training data. */
  fingerprint: string;
}

export interface TrainingData {
  train: GoldSentence[];
  dev: GoldSentence[];
  /** The last log entry that this reflects. */
  logId: number;
  /** The highest id of a sentence then, since the log does not name those of an import. */
  lastSentence: number;
  summary: DataSummary;
}

export const toExample = ({ text, gaps }: Segmented): Segmented => ({
  text,
  gaps: withoutGraphemeGaps(text, gaps),
});

/** A cache of gold keeps a sentence's object until it changes, and so each is folded only once. */
const overlaps = new WeakMap<GoldSentence, { filter: unknown; isHeldOut: boolean }>();

function isHeldOutBy(filter: (text: string) => boolean, sentence: GoldSentence): boolean {
  if (overlaps.get(sentence)?.filter !== filter)
    overlaps.set(sentence, { filter, isHeldOut: filter(sentence.text) });
  return overlaps.get(sentence)!.isHeldOut;
}

/**
 * What a model may learn from. With `asOf`, the sentences that changed or came later are left out.
 * @param readGold Gives all gold in order of id.
 */
export function trainingData(
  project: Project,
  asOf?: Pick<TrainingData, 'logId' | 'lastSentence'>,
  readGold: (project: Project) => GoldSentence[] = allGold,
): TrainingData {
  return project.read(() => {
    const { logId, lastSentence } = asOf ?? {
      logId: lastEntryId(project),
      lastSentence: lastSentenceId(project),
    };
    const changed = new Set(touchedSince(project, logId).sentences);
    const gold = readGold(project).filter(({ id }) => id <= lastSentence && !changed.has(id));
    const filter = heldOutFilter(project);
    const summary = { sentences: 0, gaps: 0, withheld: 0, overlap: 0 };
    const hash = createHash('sha256');
    const train = gold.filter((sentence) => {
      const { text, gaps, split, splitGiven, annotations } = sentence;
      const decided = countDecided(gaps);
      if (split !== 'train' || (gaps && !decided)) return false;
      if (isHeldOutBy(filter, sentence)) {
        summary[splitGiven ? 'overlap' : 'withheld']++;
        if (!splitGiven) return false;
      }
      summary.sentences++;
      summary.gaps += decided;
      hash.update(`${text}\n${gaps}\n${annotations.map(({ attributes }) => attributes).join('')}`);
      return true;
    });
    const fingerprint = hash.digest('hex').slice(0, 16);
    return {
      train,
      dev: completeGold(gold, 'dev'),
      logId,
      lastSentence,
      summary: { ...summary, fingerprint },
    };
  });
}
