import { quoted } from '../../formats/common/format.ts';
import { Inputs } from '../../formats/reading/inputs.ts';
import { problemError, readLineBatches } from '../../formats/bytes/lines.ts';
import type { Encoding, FormatName, ReadOptions, SourceFile } from '../../formats/types.ts';
import { CUT, isComplete, JOINED, UNKNOWN } from '../../text/gaps.ts';
import { composed, KiremeError } from '../../text/message.ts';
import { type Score, Scorer } from '../../text/score.ts';

export interface ScoreOptions {
  goldFormat?: FormatName;
  systemFormat?: FormatName;
  goldEncoding?: Encoding;
  systemEncoding?: Encoding;
  goldColumn?: string;
  systemColumn?: string;
  goldHeader?: number;
  systemHeader?: number;
  goldSheet?: string;
  systemSheet?: string;
}

export interface FileScore extends Score {
  /** Gold sentences that were not scored, because some of their gaps are unknown. */
  unscored: number;
}

interface Sentence {
  characters: string[];
  gaps: string;
  /** Its file, and its id or number. */
  place: () => string;
}

/** Text with much Latin in it is recognised as raw, however many spaces it has. */
function mayBeWords({ path, format, encoding }: SourceFile): boolean {
  const [lines = []] = format === 'raw' ? readLineBatches(path, { encoding }) : [];
  const text = lines.join('');
  return text.split(' ').length - 1 > text.length / 8;
}

function* sentencesOf(
  inputs: Inputs,
  path: string,
  role: 'gold' | 'system',
  options: ReadOptions,
): Generator<Sentence> {
  let found = inputs.survey([path], options);
  // Whoever asks for a score has said that the text is divided into words.
  if (found.files.every(mayBeWords)) found = inputs.survey([path], { format: 'words', ...options });
  if (found.problems.length) {
    const error = problemError(found.problems[0]);
    // Here each option comes twice, for the two sides.
    throw new KiremeError(
      composed((say) =>
        say(error.text).replace(/--(?=(format|encoding|column|header|sheet)\b)/g, `--${role}-`),
      ),
    );
  }
  for (const file of found.files) {
    let count = 0;
    for (const { text, id, ...sentence } of inputs.read(file)) {
      const gaps = role === 'system' ? (sentence.filled ?? sentence.gaps) : sentence.gaps;
      const number = ++count;
      if (gaps === undefined || (role === 'system' && !isComplete(gaps))) {
        const text = {
          en: `Sentence ${number} is not fully divided into words. Give segmented text, or name its format with --${role}-format.`,
          ja: `${number} 番目の文が単語に区切られていません。分割済みのテキストを渡すか、形式 (--${role}-format) を指定してください。`,
        };
        throw problemError({ path: inputs.labelOf(file.path), text });
      }
      yield { characters: [...text], gaps, place: () => `${inputs.labelOf(file.path)} #${id ?? number}` };
    }
  }
}

/** Walks a corpus character by character, across its sentences. */
class Cursor {
  sentence?: Sentence;
  private at = 0;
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

function compare(gold: Cursor, system: Cursor): FileScore {
  const scorer = new Scorer();
  // The gold sentences since the last place where both had a cut. A system's word may run across their ends.
  let unit = { gold: '', system: '', sentences: 0 };
  let [sentences, unscored] = [0, 0];
  const endUnit = () => {
    if (isComplete(unit.gold)) {
      scorer.add(unit.gold, unit.system);
      sentences += unit.sentences;
    } else unscored += unit.sentences;
    unit = { gold: '', system: '', sentences: 0 };
  };
  while (gold.sentence || system.sentence) {
    const [expected, found] = [gold.character, system.character];
    if (expected !== found && folded(expected) !== folded(found)) {
      if (isSpace(expected)) gold.advance(false);
      else if (isSpace(found)) system.advance(false);
      else throw differing(gold, system);
      continue;
    }
    if (unit.sentences && gold.ended && system.gap === CUT) endUnit();
    if (unit.sentences) {
      unit.gold += gold.gap;
      unit.system += system.gap;
    }
    if (gold.ended || !unit.sentences) unit.sentences++;
    gold.advance(true);
    system.advance(true);
  }
  if (unit.sentences) endUnit();
  const score = scorer.score();
  if (score)
    return {
      ...score,
      sentenceAccuracy: (score.sentenceAccuracy * score.sentences) / sentences,
      sentences,
      unscored,
    };
  throw new KiremeError({
    en: 'Gold has no sentence whose words are all decided. Give a finished corpus.',
    ja: '切れ目がすべて確定した正解の文がありません。完成したコーパスを指定してください。',
  });
}

/** Scores an analyser's output. Spaces that only one side has, and where sentences end, do not matter. */
export function scoreFiles(goldPath: string, systemPath: string, options: ScoreOptions = {}): FileScore {
  const inputs = new Inputs();
  const open = (role: 'gold' | 'system', path: string) => {
    const [format, encoding] = [options[`${role}Format`], options[`${role}Encoding`]];
    return sentencesOf(inputs, path, role, {
      ...(format && { format }),
      encoding,
      column: options[`${role}Column`],
      header: options[`${role}Header`],
      sheet: options[`${role}Sheet`],
    });
  };
  const [gold, system] = [open('gold', goldPath), open('system', systemPath)];
  try {
    return compare(new Cursor(gold), new Cursor(system));
  } finally {
    gold.return(undefined);
    system.return(undefined);
    inputs.close();
  }
}
