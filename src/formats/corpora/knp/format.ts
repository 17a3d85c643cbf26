import { BASIC_FIELDS, type Format, LINE_BREAKS } from '../../common/format.ts';
import { applyMetadata } from '../../common/metadata.ts';
import { attributesFrom, markUnits, sentenceOf } from '../../common/tokens.ts';
import { dropPartialUnits } from '../../common/units.ts';
import { treeOf } from './chunks.ts';
import { countFields } from './count-fields.ts';
import { type Dialect, namesOf, parseBlock, sentenceIdOf } from './parse.ts';
import { dialectOf } from './recognise.ts';
import { jumanTemplate, knpTemplate } from './template.ts';
import { fieldsOf, isPlaceholder } from './word-lines.ts';
import { KnpWriter } from './writer.ts';

const SUFFIXES: Record<Dialect, string> = { kc: '.KNP', knp: '.knp', juman: '.jmn', knbc: '' };

const UNITS = {
  kc: ['bunsetsu'],
  knp: ['bunsetsu', 'basePhrase'],
  juman: [],
  knbc: ['bunsetsu', 'basePhrase'],
} as const;

const CHUNK_MARKS = {
  knp: { bunsetsu: '*', basePhrase: '+' },
  juman: {},
  knbc: { bunsetsu: '*', basePhrase: '*' },
};

export const knpFormat = (dialect: Dialect): Format => ({
  recognise(lines) {
    const found = dialectOf(lines);
    return typeof found === 'object' ? found : found === dialect;
  },
  suffix: SUFFIXES[dialect],
  framing: { by: 'eos' },
  holds: [...BASIC_FIELDS, ...UNITS[dialect]],
  columns: [...BASIC_FIELDS, ...UNITS[dialect]],
  adapt: dropPartialUnits,
  rich: true,
  marksFilled: true,
  unspellable: LINE_BREAKS,
  parse(lines) {
    const { comments, words } = parseBlock(lines, dialect);
    const sentence = sentenceOf(
      dialect,
      lines,
      words.map((word) => word.surface),
    );
    const id = sentenceIdOf(comments);
    return (
      sentence && applyMetadata(Object.assign(sentence, id && namesOf(id, dialect)), comments.join('\n'))
    );
  },
  attributes(lines) {
    const block = parseBlock(lines, dialect);
    const words = attributesFrom(block.words, ({ line }) => fieldsOf(line, dialect !== 'kc'));
    const { bunsetsu, phrases } = treeOf(block, dialect);
    // Release 0.1.0 wrote untagged words as one chunk, because the format's readers need one.
    if (phrases.length <= 1 && bunsetsu.length === 1 && block.words.every(isPlaceholder)) return words;
    markUnits(words, 'bunsetsu', bunsetsu);
    markUnits(words, 'basePhrase', phrases);
    return words;
  },
  countFields: dialect === 'kc' ? undefined : (source) => countFields(source, CHUNK_MARKS[dialect]),
  bunsetsu: (lines) =>
    treeOf(parseBlock(lines, dialect), dialect).bunsetsu.map(({ start, head, type }) => ({
      start,
      head,
      type,
    })),
  template: dialect === 'knp' ? knpTemplate : dialect === 'juman' ? jumanTemplate : undefined,
  writer: (context) => new KnpWriter(dialect, context),
});
