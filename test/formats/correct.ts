// Corrections of every kind that an annotator can make, at random.
import { attributesOf } from '../../src/formats/corpora/attributes.ts';
import type { CorpusSentence } from '../../src/formats/types.ts';
import type { WordAttributes } from '../../src/text/corpus.ts';
import { CUT, JOINED, spansOf, withGap } from '../../src/text/gaps.ts';
import type { Random } from '../../src/text/random.ts';

const TAGS = [
  '接尾辞-形容詞的',
  '名詞-普通名詞-一般',
  '名詞-固有名詞-一般',
  '動詞-一般',
  '助動詞',
  '助詞-格助詞',
  '補助記号-読点',
  '副詞',
  '独自',
  '',
];
/** AUX is left out: UD allows it only to the lemmas on its list. */
const UPOS = 'ADJ ADP ADV CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(' ');

/** The sentence with a cut or two changed, and some fields of its words. */
export function corrected(sentence: CorpusSentence, random: Random): CorpusSentence {
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
  let gaps = sentence.gaps!;
  for (let left = gaps ? pick([0, 1, 2]) : 0; left--;) {
    const at = Math.floor(random() * gaps.length);
    gaps = withGap(gaps, at, gaps[at] === CUT ? JOINED : CUT);
  }
  const changes: Omit<WordAttributes, 'start' | 'end'>[] = [
    { pos: pick(TAGS) },
    { upos: pick(UPOS) },
    { pos: pick(TAGS), upos: '', lemma: '語' },
    { lemma: pick(['語', '']), reading: 'ゴ' },
    { bunsetsu: pick(['B', 'I']) },
    { longUnit: pick(['B', 'I']) },
  ];
  const auxiliaries = attributesOf(sentence).flatMap(({ start, upos }) => (upos === 'AUX' ? start : []));
  const attributes = spansOf(gaps).flatMap((span) => {
    const change = pick(changes);
    const makesOddAuxiliary = auxiliaries.includes(span.start) && change.lemma && change.upos === undefined;
    return random() < 0.15 && !makesOddAuxiliary ? { ...span, ...change } : [];
  });
  return { ...sentence, gaps, attributes };
}

/** UD asks every pronoun for a PronType, and allows Japanese none. So each gets this warning, in any treebank. */
const UNAVOIDABLE = 'pron-det-without-prontype';

/** What the validator says of the second file and not of the first. Each finding is a sentence's id and a test's. */
export function newFindings(before: string[], after: string[]): string[] {
  const old = [...before];
  return after.filter((finding) => {
    const at = old.indexOf(finding);
    if (at >= 0) old.splice(at, 1);
    return at < 0 && !finding.endsWith(UNAVOIDABLE);
  });
}
