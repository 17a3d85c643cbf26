import { attributesOf } from '../../formats/corpora/attributes.ts';
import { Inputs } from '../../formats/reading/inputs.ts';
import { problemError, readLineBatches } from '../../formats/bytes/lines.ts';
import type { Encoding, FormatName, ReadOptions, SourceFile } from '../../formats/types.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { isComplete } from '../../text/gaps.ts';
import { composed, KiremeError } from '../../text/message.ts';
import { type FileScore, type Held, scoreAligned, type Sentence } from './alignment.ts';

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

const BARE: string[] = ['words', 'bmes'];

function byCharacter(words: WordAttributes[]): Held[] {
  const held: Held[] = [];
  for (const word of words) for (let at = word.start; at < word.end; at++) held[at] = word;
  return held;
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
          ja: `${number} 番目の文が単語に区切られていません。語に区切ったテキストを渡すか、形式 (--${role}-format) を指定してください。`,
        };
        throw problemError({ path: inputs.labelOf(file.path), text });
      }
      // What a model filled in is a system's answer, and never gold.
      const words = () => byCharacter(attributesOf({ text, ...sentence }, { supplied: role === 'system' }));
      yield {
        characters: [...text],
        gaps,
        words: BARE.includes(file.format) ? undefined : words,
        place: () => `${inputs.labelOf(file.path)} #${id ?? number}`,
      };
    }
  }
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
    return scoreAligned(gold, system);
  } finally {
    gold.return(undefined);
    system.return(undefined);
    inputs.close();
  }
}
