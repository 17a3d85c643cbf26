// MeCab's default output, which is also its training format, and ChaSen's tab-separated columns.
import { wordsOf } from '../../text/gaps.ts';
import { Malformed } from '../bytes/malformed.ts';
import { firstSentences, shareOf } from '../common/evidence.ts';
import {
  type Field,
  FIELDS,
  type Format,
  isBlank,
  LINE_BREAKS_AND_TABS,
  quoted,
  valueOf,
  type Word,
} from '../common/format.ts';
import { cachingLines } from '../common/line-cache.ts';
import { standardOfTags } from '../common/standard.ts';
import {
  attributesFrom,
  type Fields,
  finder,
  levelsOf,
  posOf,
  sentenceOf,
  spellableWords,
  withSpans,
} from '../common/tokens.ts';

/** Where a dictionary puts each attribute among a word's features. */
interface Layout extends Record<Field, number> {
  levels: number;
  size: number;
  separator: string;
}

const IPADIC: Layout = {
  size: 9,
  separator: ',',
  pos: 0,
  levels: 4,
  conjugationType: 4,
  conjugationForm: 5,
  lemma: 6,
  reading: 7,
};
const JUMAN: Layout = {
  ...IPADIC,
  size: 7,
  levels: 2,
  conjugationType: 2,
  conjugationForm: 3,
  lemma: 4,
  reading: 5,
};
const UNIDIC: Layout = { ...IPADIC, size: 17, lemma: 7, reading: 6 };
const CHASEN: Layout = {
  size: 5,
  separator: '\t',
  reading: 0,
  lemma: 1,
  pos: 2,
  levels: 1,
  conjugationType: 3,
  conjugationForm: 4,
};
const UNIDIC_COLUMNS: Layout = {
  ...CHASEN,
  size: 6,
  reading: 1,
  lemma: 2,
  pos: 3,
  conjugationType: 4,
  conjugationForm: 5,
};

const NO_FEATURES = `\t${Array(IPADIC.size).fill('*').join()}\n`;

function parseWords(lines: string[]) {
  return lines.slice(0, -1).flatMap((line, i) => {
    const tab = line.indexOf('\t');
    if (tab > 0) return [{ surface: line.slice(0, tab), line }];
    if (isBlank(line)) return [];
    throw new Malformed(
      {
        en: `Expected a word, a tab and its features, but found ${quoted(line)}. Correct or remove the line.`,
        ja: `語・タブ・素性の行のはずですが、${quoted(line)} になっています。この行を直すか削除してください。`,
      },
      i,
    );
  });
}

/** The features keep their quotes, so that they can be written back as they are. */
function featuresOf(line: string): { features: string[]; layout: Layout } {
  const columns = line.split('\t').slice(1);
  if (columns.length >= 5 && columns[0].split(',').length < 4) {
    return { features: columns, layout: columns.length > 5 ? UNIDIC_COLUMNS : CHASEN };
  }
  const features = [...`,${columns[0]}`.matchAll(/,("(?:[^"]|"")*"(?=,|$)|[^,]*)/g)].map((match) => match[1]);
  // IPAdic's unknown words have seven features too, but no lemma in the fifth.
  const isJuman =
    features.length === 7 && features[4] !== '*' && features[6] !== line.slice(0, line.indexOf('\t'));
  return { features, layout: isJuman ? JUMAN : features.length >= UNIDIC.size ? UNIDIC : IPADIC };
}

function fieldsOf(line: string): Fields {
  const { features, layout } = featuresOf(line);
  const values = features.map((feature) =>
    /^".*"$/s.test(feature) ? feature.slice(1, -1).replaceAll('""', '"') : feature,
  );
  const fields: Fields = {};
  for (const field of FIELDS) fields[field] = valueOf(values[layout[field]]);
  return { ...fields, pos: posOf(values.slice(layout.pos, layout.pos + layout.levels)) };
}

function lineOf(word: Word, layout: Layout, kept: string[] = []): string {
  const spell = (value = '*') =>
    layout.separator === ',' && /[",]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
  const features = [...kept];
  while (features.length < layout.size) features.push('*');
  for (const field of FIELDS) features[layout[field]] = spell(word[field]);
  // Without a lemma, JUMAN's features would read as IPAdic's.
  if (layout === JUMAN && (word.pos ?? word.reading))
    features[layout.lemma] = spell(word.lemma ?? word.surface);
  const levels = levelsOf(word, layout.levels);
  for (let i = 0; i < layout.levels; i++) features[layout.pos + i] = spell(levels[i]);
  return `${word.surface}\t${features.join(layout.separator)}`;
}

const newLine = cachingLines((word, layout: Layout) => `${lineOf(word, layout)}\n`);

export const mecab: Format = {
  recognise(lines) {
    const { body, isFramed } = firstSentences(lines);
    return isFramed
      ? shareOf(body, (line) => /^[^\t]+\t/.test(line)) >= 0.5
      : lines.length > 50 && shareOf(body, (line) => /^[^\t]+\t[^\t,]+(,[^\t,]*){5}/.test(line)) >= 0.9;
  },
  suffix: '.mecab',
  // A spreadsheet quotes the features, since they hold commas.
  restore: (line) =>
    line.includes('\t"')
      ? line.replace(/\t"((?:[^\t"]|"")*)"$/, (_, features: string) => `\t${features.replaceAll('""', '"')}`)
      : line,
  framing: { by: 'eos' },
  holds: FIELDS,
  rich: true,
  unspellable: LINE_BREAKS_AND_TABS,
  parse: (lines) =>
    sentenceOf(
      'mecab',
      lines,
      parseWords(lines).map((word) => word.surface),
    ),
  attributes: (lines) => attributesFrom(withSpans(parseWords(lines)), ({ line }) => fieldsOf(line)),
  writer: ({ losses }) => ({
    write(output) {
      const { sentence, gaps, own, untouched } = output;
      if (untouched) return untouched;
      if (output.isBare)
        return `${wordsOf({ text: sentence.text, gaps }).join(NO_FEATURES)}${NO_FEATURES}EOS\n`;
      const before = withSpans(own ? parseWords(own.lines) : []);
      const find = finder(before);
      const words = spellableWords(output, LINE_BREAKS_AND_TABS, losses);
      const layouts = before.map(({ line }) => featuresOf(line).layout);
      const layout =
        layouts.find((other) => other !== IPADIC) ?? (standardOfTags(words) === 'juman' ? JUMAN : IPADIC);
      let text = '';
      for (const word of words) {
        const line = find(word)?.line;
        if (!line) text += newLine(word, layout);
        else text += `${word.edited ? lineOf(word, layout, featuresOf(line).features) : line}\n`;
      }
      return `${text}EOS\n`;
    },
  }),
};
