import type { FieldName, Standard } from '../../../text/corpus.ts';
import { type LineTemplate, type Piece, quoteFeature } from '../../../text/line-template.ts';
import { levelsOf } from '../../common/tokens.ts';
import { FEATURE_FIELDS, IPADIC, JUMAN, type Layout, UNIDIC_26 } from './features.ts';

const RESERVED = /[\0\t\n\r]/;

/** Only UniDic's order has a place for its own fields. Without them, IPAdic's is the one that most tools read. */
export function layoutFor(standard: Standard | undefined, fields: readonly FieldName[]): Layout {
  if (fields.includes('lemmaReading') || fields.includes('origin')) return UNIDIC_26;
  return standard === 'juman' && fields.length ? JUMAN : IPADIC;
}

export function mecabTemplate(standard: Standard, fields: readonly FieldName[]): LineTemplate {
  const layout = layoutFor(standard, fields);
  const featureAt = (at: number): Piece => {
    if (at < layout.levels) return { tags: (tags) => quoteFeature(levelsOf(tags, layout.levels)[at] ?? '*') };
    const field = FEATURE_FIELDS.find((name) => layout[name] === at);
    return field ? { value: field, none: '*', csv: true } : '*';
  };
  const features = Array.from({ length: layout.size }, (_, at) => [at ? ',' : '\t', featureAt(at)]);
  return {
    start: [],
    word: [{ value: 'surface' }, ...features.flat(), '\n'],
    end: 'EOS\n',
    reserved: RESERVED,
    isAwkward: (text) => RESERVED.test(text),
  };
}
