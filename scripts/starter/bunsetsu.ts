// GSD's train split has long units and no bunsetsu. A bunsetsu is a content word with the function words after it,
// so long units all but decide them. The exceptions were found on GSD's dev split.
import type { TaggedSentence, WordAttributes } from '../../src/text/corpus.ts';

interface LongUnit {
  pos: string;
  hasNumeral: boolean;
}

const OPENING = /^補助記号-括弧開/;
const FUNCTION_WORD = /^(助詞|助動詞|補助記号|空白|名詞-助動詞語幹)/;
const AUXILIARY_STEM = /^形状詞-助動詞語幹/;
const NOUN = /^(名詞|代名詞)/;

function startsBunsetsu(before: LongUnit, unit: LongUnit): boolean {
  if (OPENING.test(before.pos)) return false;
  if (OPENING.test(unit.pos)) return true;
  // よう starts one in 次のよう and そのよう, and none in 来るよう.
  if (AUXILIARY_STEM.test(unit.pos)) return /^(助詞-格助詞|連体詞)/.test(before.pos);
  // 7月|10日 and 身長|172cm are two long units in one bunsetsu.
  if (NOUN.test(before.pos) && NOUN.test(unit.pos)) return !before.hasNumeral && !unit.hasNumeral;
  return !FUNCTION_WORD.test(unit.pos);
}

export function withBunsetsu(sentence: TaggedSentence): TaggedSentence {
  const units = new Map<WordAttributes, LongUnit>();
  let open: LongUnit | undefined;
  for (const word of sentence.attributes) {
    if (!open || word.longUnit === 'B')
      units.set(word, (open = { pos: word.longUnitPos ?? '', hasNumeral: false }));
    open.hasNumeral ||= word.pos === '名詞-数詞';
  }
  let before: LongUnit | undefined;
  const attributes = sentence.attributes.map((word) => {
    const unit = units.get(word);
    const starts = unit && (!before || startsBunsetsu(before, unit));
    before = unit ?? before;
    return { ...word, bunsetsu: starts ? 'B' : 'I' };
  });
  return { ...sentence, attributes };
}
