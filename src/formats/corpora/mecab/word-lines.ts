// A word, a tab and its features on each line, as MeCab's and CaboCha's formats have them.
import type { Span } from '../../../text/gaps.ts';
import { Malformed } from '../../bytes/malformed.ts';
import { LINE_BREAKS_AND_TABS, type Losses, type OutputSentence, quoted } from '../../common/format.ts';
import { cachingLines } from '../../common/line-cache.ts';
import { standardOfTags } from '../../common/standard.ts';
import { finder, spellableWords } from '../../common/tokens.ts';
import { featureLine, type FeatureLine, featuresOf, IPADIC, JUMAN, type Layout } from './features.ts';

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

/** Each word's line. A word whose span is unchanged keeps its own, and the others follow their layout. */
export function wordLines(output: OutputSentence, before: (FeatureLine & Span)[], losses: Losses): string[] {
  const find = finder(before);
  const words = spellableWords(output, LINE_BREAKS_AND_TABS, losses);
  const layout =
    before.map((word) => featuresOf(word).layout).find((other) => other !== IPADIC) ??
    (standardOfTags(words) === 'juman' ? JUMAN : IPADIC);
  return words.map((word) => {
    const old = find(word);
    if (!old) return newLine(word, layout);
    return word.edited ? featureLine(word, layout, featuresOf(old).features) : old.line;
  });
}
