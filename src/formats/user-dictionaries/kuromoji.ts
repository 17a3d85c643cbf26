// A user dictionary for Kuromoji, as Lucene's UserDictionary reads it.
import { lengthOf } from '../../text/gaps.ts';
import { readingIn } from '../../text/kana.ts';
import type { Message } from '../../text/message.ts';
import { csvLine } from './csv.ts';
import type { Target } from './target.ts';
import { UNIDIC_PARADIGMS } from './unidic-classes.ts';

const HAS_MARK: Message = {
  en: 'Left out, since Kuromoji takes # for the start of a comment and cannot read a quotation mark back',
  ja: 'Kuromoji は # をコメントの始まりとみなし、引用符も正しく読めないため、除きました',
};
const TOO_SHORT: Message = {
  en: 'Left out, since Kuromoji would cut such a short word or form out of every word that holds it',
  ja: 'Kuromoji は短い語や活用形を、それを含むすべての語から切り出してしまうため、除きました',
};
const NO_LEMMAS: Message = {
  en: 'Kuromoji has no place for a lemma or a conjugation, so each conjugated form is a word of its own.',
  ja: 'Kuromoji の辞書には原形と活用の欄がないため、活用形はそれぞれ別の語になります。',
};

export const KUROMOJI: Target = {
  name: 'Kuromoji',
  paradigms: UNIDIC_PARADIGMS,
  takesAnyTag: true,
  losses: [NO_LEMMAS],
  faultOf({ surface, term, form }) {
    if (/[#"]/.test(surface)) return HAS_MARK;
    // An entry always wins, so only a person's own choice of word may be this short.
    const isChosen = !term.count && form.from === form.to;
    return !isChosen && (lengthOf(surface) < 2 || /^([ぁ-ん]{2}|[^\p{L}]+|[A-Za-z]{1,3})$/u.test(surface))
      ? TOO_SHORT
      : undefined;
  },
  lines(rows) {
    // Elasticsearch refuses a string that is listed twice.
    const seen = new Set<string>();
    return rows
      .filter(({ surface }) => seen.size < seen.add(surface).size)
      .map(({ surface, reading, term }) => {
        const said = (reading ?? readingIn('unidic', surface)).replace(/[\s#"]/g, '');
        return csvLine([surface, surface, said || surface, term.pos?.replace(/[#"]/g, '') || 'カスタム名詞']);
      });
  },
};
