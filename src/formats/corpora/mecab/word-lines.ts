// A word, a tab and its features on each line, as MeCab's and CaboCha's formats have them.
import type { Span } from '../../../text/gaps.ts';
import { fieldsOfGroups } from '../../../text/standard-fields.ts';
import { Malformed } from '../../bytes/malformed.ts';
import { bareLinesOf } from '../../common/bare-lines.ts';
import {
  hasAny,
  LINE_BREAKS_AND_TABS,
  type OutputSentence,
  quoted,
  type Word,
  type WriterContext,
} from '../../common/format.ts';
import { cachingLines } from '../../common/line-cache.ts';
import { standardOfTags } from '../../common/standard.ts';
import { finder, spellableWords } from '../../common/tokens.ts';
import {
  FEATURE_FIELDS,
  featureLine,
  type FeatureLine,
  featuresOf,
  IPADIC,
  type Layout,
} from './features.ts';
import { layoutFor } from './template.ts';

/** Sudachi and Janome give a tab a line, as they do any other space. */
const TAB_WORD = /^\t\t(記号,)?空白,/;

/** The word on a line, if it has one. */
export function wordOnLine(line: string): string | undefined {
  const tab = line.indexOf('\t');
  return tab > 0 ? line.slice(0, tab) : TAB_WORD.test(line) ? '\t' : undefined;
}

export const notAWordLine = (line: string, index: number): Malformed =>
  new Malformed(
    {
      en: `Expected a word, a tab and its features, but found ${quoted(line)}. Correct or remove the line.`,
      ja: `語・タブ・素性の行のはずですが、${quoted(line)} になっています。この行を直すか削除してください。`,
    },
    index,
  );

const newLine = cachingLines((word, layout: Layout) => featureLine(word, layout));

/** The order that all new lines follow, where the caller knows the word standard. */
const givenLayout = ({ standard, fields }: WriterContext): Layout | undefined =>
  standard && layoutFor(standard, fields ?? fieldsOfGroups(standard, ['tags', 'readings']));

function layoutOfWords(words: Word[]): Layout | undefined {
  const standard = standardOfTags(words);
  const fields = FEATURE_FIELDS.filter((field) => words.some((word) => word[field]));
  return standard || fields.includes('lemmaReading') ? layoutFor(standard, fields) : undefined;
}

/** Gives the lines of a sentence of which only the cuts are known. */
export const bareLinesWriter = (context: WriterContext) =>
  bareLinesOf((word) => `${featureLine(word, givenLayout(context) ?? IPADIC)}\n`);

/** Gives each word's line. A word whose span is unchanged keeps its own, and the others follow their layout. */
export function wordLinesWriter(context: WriterContext) {
  const given = givenLayout(context);
  /** Not every sentence shows its standard, so that of the one before stands in. */
  let latest: Layout = IPADIC;
  return (output: OutputSentence, before: (FeatureLine & Span)[]): string[] => {
    const find = finder(before);
    const words = spellableWords(output, LINE_BREAKS_AND_TABS, context.losses);
    const layout = before.length
      ? (before.map((word) => featuresOf(word).layout).find((other) => other !== IPADIC) ?? IPADIC)
      : (given ?? (latest = layoutOfWords(words) ?? latest));
    return words.map((word) => {
      const old = find(word);
      if (!old) return newLine(word, layout);
      return hasAny(word.edited, FEATURE_FIELDS)
        ? featureLine(word, layout, featuresOf(old).features)
        : old.line;
    });
  };
}
