import type { Message } from '../../../text/message.ts';
import { firstSentences, shareOf } from '../../common/evidence.ts';
import type { Unreadable } from '../../common/format.ts';
import { CHUNK_LINE, type Dialect } from './parse.ts';
import { POS_NAMES } from './tags.ts';
import { NUMBERED_LINE, SEVEN_FIELDS, surfaceOf } from './word-lines.ts';

const KYOTO_NUM: Message = {
  en: 'This is a Kyoto Corpus .num file, which has positions in place of words. Restore the text with the corpus’s auto_conv and the Mainichi 1995 CD-ROM, then import dat/syn or dat/rel.',
  ja: '京都大学テキストコーパスの .num ファイルで、語の代わりに位置しか入っていません。付属の auto_conv と毎日新聞 1995 年版 CD-ROM で本文を復元してから、dat/syn か dat/rel を読み込んでください。',
};

/** The dialect of a file's opening lines, if they are of this family. */
export function dialectOf(lines: string[]): Dialect | Unreadable | undefined {
  const { body, isFramed } = firstSentences(lines);
  const words = body.filter((line) => !CHUNK_LINE.test(line));
  if (isFramed && shareOf(words, (line) => /^\d+-\d+ /.test(line)) > 0.9) return { text: KYOTO_NUM };
  const mostly = (test: (line: string) => unknown) => shareOf(words, test) >= (isFramed ? 0.5 : 0.9);
  const isNumbered = (line: string) =>
    NUMBERED_LINE.test(line) || NUMBERED_LINE.test(line.slice(2)) || (isFramed && surfaceOf(line, true));
  // A sentence of dates has numbers in the right places too.
  if (mostly(isNumbered) && (isFramed || mostly((line) => POS_NAMES.includes(line.split(' ')[3])))) {
    const first = body.findIndex((line) => CHUNK_LINE.test(line));
    if (first < 0) return 'juman';
    return body[first + 1]?.[0] === '+' && CHUNK_LINE.test(body[first + 1]) ? 'knp' : 'knbc';
  }
  const hasChunks = words.length < body.length;
  const hasSeven = (line: string) =>
    hasChunks ? surfaceOf(line, false) : SEVEN_FIELDS.test(line) && line.includes(' *');
  return isFramed && mostly(hasSeven) ? 'kc' : undefined;
}
