import { cutSentences } from '../../formats/prose/sentences.ts';
import type { Project } from '../../project/project.ts';
import { isComplete, type Segmented } from '../../text/gaps.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { MOST_CHARACTERS } from '../../training/request.ts';
import { RawText } from './raw-text.ts';
import { Sample } from './sample.ts';
import type { RunSettings } from './settings.ts';

/** The code of the refusal. */
export const TOO_LITTLE_TEXT = 'too-little-text';

const LEAST_CHARACTERS = 5000;
/** Below this, the gain is mostly within the noise between two runs. */
const AMPLE_CHARACTERS = 500_000;

/** The sentences for self-training. What is to be said of them goes to `notes`. */
export function readRawText(
  project: Project,
  gold: Segmented[],
  settings: RunSettings,
  notes: Message[],
): string[] {
  const text = new RawText(project, notes);
  const sample = new Sample(MOST_CHARACTERS['self-train'], settings.seed);
  // Words mined from the gold's own text would seem surer in training than they are later.
  const annotated = new Set(
    gold.filter(({ gaps }) => isComplete(gaps)).flatMap(({ text }) => cutSentences(text)),
  );
  for (const sentence of text.sentences(settings)) if (!annotated.has(sentence)) sample.add(sentence);

  const [count, least] = [sample.characters, LEAST_CHARACTERS].map((number) => number.toLocaleString('en'));
  if (sample.characters < LEAST_CHARACTERS) {
    throw new KiremeError(
      {
        en: `${count} characters of raw text are too few to learn from. Import or name more: at least ${least}, and for a gain a million.`,
        ja: `生テキストが ${count} 文字では学習できません。取り込むかファイルを指定して、${least} 文字以上、効果を得るには 100 万文字ほど用意してください。`,
      },
      TOO_LITTLE_TEXT,
    );
  }
  if (sample.characters < AMPLE_CHARACTERS) {
    notes.push({
      en: `There are only ${count} characters of raw text, so expect little gain. A million or more do better.`,
      ja: `生テキストが ${count} 文字しかないため、効果はわずかです。100 万文字以上あると改善しやすくなります。`,
    });
  }
  text.noteWithheld();
  return sample.finish(notes);
}
