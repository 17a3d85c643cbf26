// How a number and a common counter are read together.
import { readingIn } from '../../src/text/kana.ts';

const DIGITS = ['', 'いち', 'に', 'さん', 'よん', 'ご', 'ろく', 'なな', 'はち', 'きゅう'];
const POWERS = ['せん', 'ひゃく', 'じゅう'];
const CHANGED: Record<string, string> = {
  さんせん: 'さんぜん',
  はちせん: 'はっせん',
  さんひゃく: 'さんびゃく',
  ろくひゃく: 'ろっぴゃく',
  はちひゃく: 'はっぴゃく',
};

/** They end in every sound that a counter may change. */
export const NUMBERS = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 16, 18, 20, 24, 27, 29, 30, 100, 300, 1000,
];

/** Of a whole number from 1 to 9,999 in digits, or to 10 in kanji. */
export function numberIn(surface: string): number | undefined {
  const digits = surface.normalize('NFKC');
  if (/^[1-9]\d{0,3}$/.test(digits)) return +digits;
  return [...'一二三四五六七八九十'].indexOf(surface) + 1 || undefined;
}

export function plainReading(value: number): string {
  const digits = [...`${value}`.padStart(4, '0')].map(Number);
  const parts = POWERS.map((power, i) => (digits[i] ? (digits[i] > 1 ? DIGITS[digits[i]] : '') + power : ''));
  return parts.map((part) => CHANGED[part] ?? part).join('') + DIGITS[digits[3]];
}

/** A counter's reading and, where it is voiced, its reading after さん and せん. */
const COUNTERS = new Map(
  `本 ほん ぼん,匹 ひき びき,杯 はい ばい,票 ひょう びょう,分 ふん,分間 ふんかん,発 はつ,泊 はく,歩 ほ,編 へん,敗 はい,品 ひん,
  個 こ,回 かい,階 かい がい,件 けん,軒 けん げん,曲 きょく,巻 かん,校 こう,項 こう,期 き,機 き,基 き,区 く,級 きゅう,局 きょく,戸 こ,
  ヶ月 かげつ,ヵ月 かげつ,カ月 かげつ,か月 かげつ,ヶ所 かしょ,箇所 かしょ,ヶ国 かこく,カ国 かこく,か国 かこく,
  冊 さつ,歳 さい,才 さい,週 しゅう,週間 しゅうかん,周年 しゅうねん,世紀 せいき,世 せい,種 しゅ,種類 しゅるい,社 しゃ,章 しょう,
  勝 しょう,席 せき,隻 せき,戦 せん,足 そく ぞく,通 つう,点 てん,頭 とう,体 たい,着 ちゃく,丁目 ちょうめ,等 とう,
  円 えん,年 ねん,年間 ねんかん,人 にん,時 じ,時間 じかん,月 がつ,日 にち`
    .split(/,\s*/)
    .map((entry) => entry.split(' '))
    .map(([surface, reading, voiced]) => [surface, { reading, voiced }]),
);

const DAYS = ['', '', 'ふつ', 'みっ', 'よっ', 'いつ', 'むい', 'なの', 'よう', 'ここの', 'とお'];
/** The endings of numbers that these counters change. */
const ENDINGS: Record<string, Record<string, string>> = {
  ...Object.fromEntries(['円', '年', '年間', '人'].map((counter) => [counter, { よん: 'よ' }])),
  時: { よん: 'よ', なな: 'しち', きゅう: 'く' },
  時間: { よん: 'よ', きゅう: 'く' },
  月: { よん: 'し', なな: 'しち', きゅう: 'く' },
  日: { なな: 'しち', きゅう: 'く' },
};

const startsWithH = (reading: string) => /^[はひふへほ]/.test(reading);
const withP = (reading: string) => String.fromCharCode(reading.charCodeAt(0) + 2) + reading.slice(1);

/** Whether a word with this reading is the counter, and no other word of its spelling, as ぶん is for 分. */
export function isReadingOf(surface: string | undefined, given = ''): boolean {
  const counter = COUNTERS.get(surface ?? '');
  if (!counter) return false;
  const { reading, voiced } = counter;
  // WAC gives the whole reading of 1日 to the number, and a space to the counter.
  const others = surface === '日' ? ['か', 'たち', '\u3000'] : surface === '人' ? ['り'] : [];
  return [reading, voiced, startsWithH(reading) && withP(reading), ...others].includes(
    readingIn('juman', given),
  );
}

function readIrregular(value: number, surface: string, before?: string): [string, string] | undefined {
  if (surface === '人' && value <= 2) return [value === 1 ? 'ひと' : 'ふた', 'り'];
  if (surface !== '日') return undefined;
  if (value === 1 && before === '月') return ['つい', 'たち'];
  if (value === 20) return ['はつ', 'か'];
  if (DAYS[value]) return [DAYS[value], 'か'];
  return value % 10 === 4 ? [plainReading(value).replace(/ん$/, 'っ'), 'か'] : undefined;
}

/**
 * The readings of a number and of its counter, in hiragana. Nothing for an unknown counter, or a month that is none.
 * @param before The word before the number.
 */
export function readCounted(value: number, surface: string, before?: string): [string, string] | undefined {
  const counter = COUNTERS.get(surface);
  if (!counter || (surface === '月' && value > 12)) return undefined;
  const irregular = readIrregular(value, surface, before);
  if (irregular) return irregular;
  const { reading, voiced } = counter;
  const plain = plainReading(value);
  if (surface in ENDINGS)
    return [plain.replace(/(よん|なな|きゅう)$/, (ending) => ENDINGS[surface][ending] ?? ending), reading];
  const shortened = /^[か-こは-ほ]/.test(reading)
    ? /(?<=い|は)ち$|(?<=じゅ)う$|く$/
    : /(?<=い|は)ち$|(?<=じゅ)う$/;
  const short = plain.replace(shortened, 'っ');
  if (short !== plain) return [short, startsWithH(reading) ? withP(reading) : reading];
  if (voiced) return [plain, /(さ|せ|ぜ)ん$/.test(plain) ? voiced : reading];
  return [plain, plain.endsWith('ん') && startsWithH(reading) ? withP(reading) : reading];
}
