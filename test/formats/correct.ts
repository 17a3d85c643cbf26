// Corrections of every kind that an annotator can make, at random.
import type { CorpusSentence } from '../../src/formats/types.ts';
import { writeStream } from '../../src/formats/writing/write.ts';
import type { WordAttributes } from '../../src/text/corpus.ts';
import { CUT, JOINED, spansOf, withGap } from '../../src/text/gaps.ts';
import type { Random } from '../../src/text/random.ts';
import { UPOS_TAGS } from '../../src/text/upos.ts';

const TAGS = [
  '接尾辞-形容詞的',
  '名詞-普通名詞-一般',
  '名詞-固有名詞-一般',
  '動詞-一般',
  '助動詞',
  '助詞-格助詞',
  '補助記号-読点',
  '副詞',
  '代名詞',
  '独自',
  '',
];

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
    { upos: pick(UPOS_TAGS) },
    { pos: pick(TAGS), upos: '', lemma: '語' },
    { lemma: pick(['語', 'ている', '']), reading: 'ゴ' },
    { bunsetsu: pick(['B', 'I']) },
    { longUnit: pick(['B', 'I']) },
  ];
  const attributes = spansOf(gaps).flatMap((span) => (random() < 0.15 ? { ...span, ...pick(changes) } : []));
  return { ...sentence, gaps, attributes };
}

/** What the validator says of the second file and not of the first. Each finding is a sentence's id and a test's. */
export function newFindings(before: string[], after: string[]): string[] {
  const old = [...before];
  return after.filter((finding) => {
    const at = old.indexOf(finding);
    if (at >= 0) old.splice(at, 1);
    return at < 0;
  });
}

const FORETOLD = { 'aux-lemma': /confirmed as AUX/, 'pron-det-without-prontype': /no PronType/ };

/** The findings that the losses foretell, one for each word that they count. */
export function foretoldFindings(sentences: CorpusSentence[]): string[] {
  return sentences.flatMap((sentence) => {
    const { losses } = writeStream([sentence], { format: 'conllu' }, () => {});
    return Object.entries(FORETOLD).flatMap(([test, said]) =>
      Array<string>(losses.find(({ text }) => said.test(text.en))?.count ?? 0).fill(`${sentence.id} ${test}`),
    );
  });
}
