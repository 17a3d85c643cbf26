// MeCab's default output, which is also its training format, and what ChaSen, Sudachi and Janome print like it.
import { isEos } from '../../common/blocks.ts';
import { firstSentences, shareOf } from '../../common/evidence.ts';
import { BASIC_FIELDS, type Format, isBlank, LINE_BREAKS_AND_TABS } from '../../common/format.ts';
import { KNOWN_POS } from '../../common/standard.ts';
import { attributesFrom, sentenceOf, withSpans } from '../../common/tokens.ts';
import { FEATURE_FIELDS, type FeatureLine, fieldsOnLine } from './features.ts';
import { dividesText, janomeBlocks } from './janome.ts';
import { mecabTemplate } from './template.ts';
import { bareLinesWriter, notAWordLine, wordLinesWriter, wordOnLine } from './word-lines.ts';

const TAGGED_LINE = new RegExp(`^[^\\t]+\\t(?:${KNOWN_POS})(,[^\\t,]*){5}`);

function parseWords(lines: string[]): FeatureLine[] {
  return lines.slice(0, -1).flatMap((line, i) => {
    const surface = wordOnLine(line);
    if (surface) return [{ surface, line }];
    if (isBlank(line)) return [];
    throw notAWordLine(line, i);
  });
}

export const mecab: Format = {
  recognise(lines) {
    const { body, isFramed } = firstSentences(lines);
    return isFramed
      ? shareOf(body, (line) => /^[^\t]+\t/.test(line)) >= 0.5
      : shareOf(
          body.filter((line) => !dividesText(line)),
          (line) => TAGGED_LINE.test(line),
        ) >= 0.8;
  },
  suffix: '.mecab',
  // A spreadsheet quotes the features, since they hold commas.
  restore: (line) =>
    line.includes('\t"')
      ? line.replace(/\t"((?:[^\t"]|"")*)"$/, (_, features: string) => `\t${features.replaceAll('""', '"')}`)
      : line,
  framing: { by: 'eos' },
  isVariant: (head) => !head.some(isEos),
  variantBlocks: janomeBlocks,
  holds: FEATURE_FIELDS,
  columns: BASIC_FIELDS,
  rich: true,
  unspellable: LINE_BREAKS_AND_TABS,
  parse: (lines) =>
    sentenceOf(
      'mecab',
      lines,
      parseWords(lines).map((word) => word.surface),
    ),
  attributes: (lines) => attributesFrom(withSpans(parseWords(lines)), fieldsOnLine),
  template: mecabTemplate,
  writer(context) {
    const wordLines = wordLinesWriter(context);
    const bareLines = bareLinesWriter(context);
    return {
      write(output) {
        const { own, untouched } = output;
        if (untouched) return untouched;
        if (output.isBare) return `${bareLines(output)}EOS\n`;
        return `${wordLines(output, withSpans(own ? parseWords(own.lines) : [])).join('\n')}\nEOS\n`;
      },
    };
  },
};
