// UD Japanese and BCCWJ's long units join UniDic's conjugation type to its part of speech.
import type { Fields } from './tokens.ts';

const CONJUGATING = '(?:動詞|形容詞)-(?:一般|非自立可能)|助動詞|接尾辞-(?:動詞|形容詞)的';
const JOINED_TAG = new RegExp(`^(${CONJUGATING})-(.+)$`);
const TAKES_TYPE = new RegExp(`^(?:${CONJUGATING})$`);
const CONJUGATION_TYPE = /^(五段-|[上下]一段-|.行変格|文語|助動詞-|形容詞$|無変化型)/;

type Tag = Pick<Fields, 'pos' | 'conjugationType'>;

/** 動詞-一般-五段-カ行 is the part of speech 動詞-一般 with the type 五段-カ行. */
export function splitTag(tag: string | undefined): Tag {
  const [, pos, conjugationType] = JOINED_TAG.exec(tag ?? '') ?? [];
  return pos && CONJUGATION_TYPE.test(conjugationType) ? { pos, conjugationType } : { pos: tag };
}

/** Whether `splitTag` would take the two apart again. */
export const joinsTag = ({ pos = '', conjugationType = '' }: Tag): boolean =>
  TAKES_TYPE.test(pos) && CONJUGATION_TYPE.test(conjugationType);

export const joinTag = (tag: Tag): string | undefined =>
  joinsTag(tag) ? `${tag.pos}-${tag.conjugationType}` : tag.pos;
