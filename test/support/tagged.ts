import { lengthOf } from '../../src/text/gaps.ts';

const COLUMNS = ['pos', 'reading', 'lemma', 'conjugationForm', 'bunsetsu'];

/** Reads words between spaces, each as `word/pos/reading/lemma/form/bunsetsu`. An empty field is unknown. */
export function taggedWords(line) {
  let end = 0;
  const rows = line.split(' ').map((word) => word.split('/'));
  const attributes = rows.map(([word, ...values]) => ({
    start: end,
    end: (end += lengthOf(word)),
    ...Object.fromEntries(values.flatMap((value, i) => (value ? [[COLUMNS[i], value]] : []))),
  }));
  const words = rows.map(([word]) => word);
  return { text: words.join(''), words, attributes };
}

export const asJsonl = (lines) => lines.map((line) => `${JSON.stringify(taggedWords(line))}\n`).join('');
