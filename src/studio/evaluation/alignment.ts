// Scores two corpora of the same text against each other, character by character.
import { quoted } from '../../formats/common/format.ts';
import { FIELD_NAMES, type FieldName, type WordAttributes } from '../../text/corpus.ts';
import { CUT, type Gaps, isComplete, JOINED, spansOf, UNKNOWN } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import { type Score, Scorer } from '../../text/score.ts';
import { FieldScorer, type FieldScores, measuresFor } from '../../text/score-fields.ts';

export interface FileScore extends Score {
  /** Gold sentences that were not scored, because some of their gaps are unknown. */
  unscored: number;
  /** Whole words and larger units. Absent unless both sides have a field. */
  fields?: FieldScores;
}

export type Held = WordAttributes | undefined;

export interface Sentence {
  characters: string[];
  gaps: string;
  /** The fields of the word that each character is in. Absent where the format has none. */
  words?: () => Held[];
  /** Its file, and its id or number. */
  place: () => string;
}

/** Walks a corpus character by character, across its sentences. */
class Cursor {
  sentence?: Sentence;
  private at = 0;
  private words?: Held[];
  /** What lies between the last character that was taken and this one. */
  gap: string = CUT;
  /** Whether a sentence has ended there. */
  ended = false;

  constructor(private readonly sentences: Generator<Sentence>) {
    this.load();
  }

  private load(): void {
    this.sentence = this.sentences.next().value as Sentence | undefined;
    this.at = 0;
    this.words = undefined;
  }

  /** The fields of the word that this character is in. */
  get word(): Held {
    return (this.words ??= this.sentence!.words!())[this.at];
  }

  get character(): string | undefined {
    return this.sentence?.characters[this.at];
  }

  /** Moves on. A character that is not taken leaves a cut if there was one on either side of it. */
  advance(taken: boolean): void {
    const gap = this.sentence?.gaps[this.at++];
    if (taken) [this.gap, this.ended] = [JOINED, false];
    if (gap !== JOINED && this.gap !== UNKNOWN) this.gap = gap ?? CUT;
    if (gap !== undefined) return;
    this.ended = true;
    this.load();
  }

  describe(end: string): string {
    if (!this.sentence) return end;
    return `${quoted(this.sentence.characters.slice(this.at, this.at + 20).join(''))} (${this.sentence.place()})`;
  }
}

const isSpace = (character = '') => /\s/.test(character);
/** Analysers widen or narrow letters, and EUC-JP has two mappings of the wave dash and its like. */
const folded = (character = '') =>
  character.replace('〜', '~').replace('−', '-').replace('‖', '∥').normalize('NFKC');

const differing = (gold: Cursor, system: Cursor) =>
  new KiremeError({
    en: `The texts differ: gold has ${gold.describe('nothing more')} where the system has ${system.describe('nothing more')}. Run the analyser on gold's own text, from \`kireme convert GOLD --to raw\`.`,
    ja: `テキストが一致しません。正解は ${gold.describe('終わり')}、システム出力は ${system.describe('終わり')} です。\`kireme convert GOLD --to raw\` で得た正解のテキストを解析してください。`,
  });

/** The words that `gaps` make of some characters, each with the fields of its first. */
const wordsFrom = (gaps: Gaps, held: Held[]): WordAttributes[] =>
  spansOf(gaps).map((span) => ({ ...held[span.start], ...span }));

/** The gold sentences since the last place where both had a cut. A system's word may run across their ends. */
const newStretch = () => ({
  text: '',
  gold: '',
  system: '',
  sentences: 0,
  goldWords: [] as Held[],
  systemWords: [] as Held[],
});

export function scoreAligned(golds: Generator<Sentence>, systems: Generator<Sentence>): FileScore {
  const [gold, system] = [new Cursor(golds), new Cursor(systems)];
  const [scorer, fieldScorer] = [new Scorer(), new FieldScorer()];
  const given = new Set<FieldName>();
  let stretch = newStretch();
  let [sentences, unscored] = [0, 0];
  const endStretch = () => {
    if (isComplete(stretch.gold)) {
      scorer.add(stretch.gold, stretch.system);
      sentences += stretch.sentences;
      if (stretch.text) {
        const words = wordsFrom(stretch.system, stretch.systemWords);
        fieldScorer.add(
          { text: stretch.text, gaps: stretch.gold, attributes: wordsFrom(stretch.gold, stretch.goldWords) },
          words,
        );
        for (const field of FIELD_NAMES)
          if (!given.has(field) && words.some((word) => word[field])) given.add(field);
      }
    } else unscored += stretch.sentences;
    stretch = newStretch();
  };
  while (gold.sentence || system.sentence) {
    const [expected, found] = [gold.character, system.character];
    if (expected !== found && folded(expected) !== folded(found)) {
      if (isSpace(expected)) gold.advance(false);
      else if (isSpace(found)) system.advance(false);
      else throw differing(gold, system);
      continue;
    }
    if (stretch.sentences && gold.ended && system.gap === CUT) endStretch();
    if (stretch.sentences) {
      stretch.gold += gold.gap;
      stretch.system += system.gap;
    }
    if (gold.ended || !stretch.sentences) stretch.sentences++;
    if (gold.sentence!.words && system.sentence!.words) {
      stretch.text += expected;
      stretch.goldWords.push(gold.word);
      stretch.systemWords.push(system.word);
    }
    gold.advance(true);
    system.advance(true);
  }
  if (stretch.sentences) endStretch();
  const score = scorer.score();
  const measures: string[] = measuresFor(FIELD_NAMES, [...given]);
  const fields = Object.entries(fieldScorer.score()).filter(([measure]) => measures.includes(measure));
  if (score)
    return {
      ...score,
      sentenceAccuracy: (score.sentenceAccuracy * score.sentences) / sentences,
      sentences,
      unscored,
      ...(fields.length > 0 && { fields: Object.fromEntries(fields) }),
    };
  throw new KiremeError({
    en: 'Gold has no sentence whose words are all decided. Give a finished corpus.',
    ja: '切れ目がすべて確定した正解の文がありません。完成したコーパスを指定してください。',
  });
}
