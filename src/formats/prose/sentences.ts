// Cuts raw text into sentences. Every character of a line stays in one of its sentences.

const OPENERS = '「『（(［[｛{【〔〈《“‘｢';
const CLOSERS = '」』））］]｝}】〕〉》”’｣';
const ENDS = '。｡！？!?．.';
/** Brackets that stay open for longer hold a passage rather than a phrase, and it is cut like any other. */
const LONGEST_ASIDE = 400;

const INNER_END = /[。｡！？!?．].|\.\s/s;
/** The dots of an ellipsis and of 資料.pdf have no space after them. */
const MARKS = /[。｡！？!?．「『（(［[｛{【〔〈《“‘｢」』）)］\]｝}】〕〉》”’｣]|\.(?=\s)/g;
/** What stays with a sentence after its mark. */
const TRAILERS = [
  /[。｡！？!?．…‥」』）)］\]｝}】〕〉》”’｣♪♡♥❤☺\p{M}]|\.{2,}/u,
  // Emoji, with what joins and varies them.
  /[ \u3000]?(?:\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f)|\u200d\p{Extended_Pictographic}|[\u{e0020}-\u{e007f}]/u,
  // (笑), www and faces such as (^_^) and (T_T). With two different letters, as in (x>0), it is a formula.
  /[(（](?:[苦爆微号冷大]?[笑泣汗涙怒爆照驚謎嘘]い?|ﾜﾗ|わら)[)）]|[wｗ]+(?![A-Za-zＡ-Ｚａ-ｚ.])/u,
  /m?[(（](?=[^()（）]{0,12}[\^＾_＿´`｀ω∀▽;；><≧°ﾟ])(?![^()（）]{0,12}(?:[A-Za-z\d]{2}|(?<eye>[A-Za-z\d])[^()（）]{1,9}(?!\k<eye>)[A-Za-z\d]|[\u3041-\u3096\u4e00-\u9fff]))[^()（）]{2,12}[)）](?:[/ﾉ]|m(?![a-z]))?/u,
  // References, such as [1] and [2, 3], unless the next sentence is about them. ［１］ and (1) start items of a list.
  /\[\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\](?!を|で[は、]|に[よお]|[はがのでにと][、\u30a0-\u9fff[])/u,
  // Marks for notes, such as [注 1], [要出典], (※) and ², but not the mass number of ¹⁴C.
  /[[［(（](?:(?:注釈?|[註※*＊]) ?[0-9０-９]{0,3}|要出典)[\]］)）]|[¹²³⁰⁴-⁹](?![¹²³⁰⁴-⁹]{0,2}[A-Z][a-z]?(?![A-Za-z]))/u,
];
const TAIL = new RegExp(`.(?:${TRAILERS.map(({ source }) => source).join('|')}){0,1000}\\s*`, 'uy');
const JAPANESE = /[\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff61-\uff9f]/;
/** What may stand between a sentence's last word and its period, as in 示す（付録A）． */
const BEFORE_PERIOD = /[)）\]］”’%％]/;
/** The label of an item, as in 一．概要, 第1章. and ア. 目的 イ. 方法. */
const ITEM_LABEL = /^\s*(?:\S\s*)?$|(?:^|\s)(?:[ア-ン]|第[\d０-９一二三四五六七八九十]{1,4}[章節条項]?)$/;
/** What follows an exclamation that the sentence only quotes, as in えっ！と驚いた. */
const CONTINUATION =
  /、|，|って|と(?:も?[、言い思聞答叫驚書尋考感]|[のは])|など|の[\u30a0-\u9fff]|[をにがは][、\u30a0-\u9fff]/y;
/** Openings of a sentence that look like a continuation. */
const CONNECTIVE = /とは[い言](?:え|うものの|っても)|と[い言]う(?:わけで|のも)/y;
const FINISHED = /(?:[。｡！？!?．]|[\u3041-\u3096]\.)[」』）)”]*\s*$/;
const PARAGRAPH_START = /^(\s|[・●○■□◆◇▼※＊*#]|[-–] |[0-9０-９]+[.．)）]\s?\D|[(（][0-9０-９]+[)）])/;

/** Ctrl-Z ends a DOS file, and is left on a line of its own where something was added after it. */
export const hasText = (line: string): boolean => /\S/.test(line) && line !== '\x1a';

const matchesAt = (pattern: RegExp, text: string, at: number): string | undefined => {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
};

/** The offsets of the sentence-ending marks that lie outside brackets. A bracket never closed counts for nothing. */
function outerEnds(line: string): number[] {
  const ends: number[] = [];
  const open: number[] = [];
  for (const { 0: mark, index } of line.matchAll(MARKS)) {
    if (ENDS.includes(mark)) ends.push(index);
    else if (OPENERS.includes(mark)) open.push(index);
    else {
      const closer = mark === ')' ? '）' : mark;
      for (let i = open.length - 1; i >= 0 && index - open[i] <= LONGEST_ASIDE; i--) {
        if (CLOSERS[OPENERS.indexOf(line[open[i]])] !== closer) continue;
        const endsInside = ends.at(-1) === index - 1;
        while ((ends.at(-1) ?? -1) > open[i]) ends.pop();
        // One finished quotation straight after another is the next speaker's.
        if (endsInside && mark === '」' && line[index + 1] === '「') ends.push(index - 1);
        open.length = i;
        break;
      }
    }
  }
  return ends;
}

/** Whether the mark at `at` ends the sentence from `start`, so that another begins at `next`. */
function endsSentence(line: string, start: number, at: number, next: number): boolean {
  const [before = '', mark] = [line[at - 1], line[at]];
  if (mark === '。' || /[。｡]/.test(line.slice(at, next))) return true;
  const isPeriod = mark === '.' || mark === '．';
  const sentence = line.slice(Math.max(start, at - LONGEST_ASIDE), at);
  // Yahoo!, a URL's query, ３．１４ and (1). end nothing.
  const followsJapanese = JAPANESE.test(isPeriod && BEFORE_PERIOD.test(before) ? sentence : before);
  if (!'！？'.includes(mark) && !followsJapanese) return false;
  if (isPeriod && ITEM_LABEL.test(sentence)) return false;
  return matchesAt(CONTINUATION, line, next) === undefined || matchesAt(CONNECTIVE, line, next) !== undefined;
}

export function cutSentences(line: string): string[] {
  if (!INNER_END.test(line)) return [line];
  const sentences: string[] = [];
  let start = 0;
  let passed = 0;
  for (const at of outerEnds(line)) {
    if (at < passed) continue;
    passed = at + (matchesAt(TAIL, line, at)?.length ?? 1);
    if (passed === line.length || !endsSentence(line, start, at, passed)) continue;
    sentences.push(line.slice(start, passed));
    start = passed;
  }
  sentences.push(line.slice(start));
  return sentences;
}

const isFinished = (line: string): boolean => FINISHED.test(line.slice(-20));

/** The usual length of the lines that stop inside a sentence. */
export function wrapWidth(lines: string[]): number {
  const lengths = lines.filter((line) => hasText(line) && !isFinished(line)).map((line) => line.length);
  return lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 0;
}

export function looksWrapped(lines: string[]): boolean {
  const width = wrapWidth(lines);
  const full = lines.filter((line) => !isFinished(line) && Math.abs(line.length - width) <= width * 0.15);
  const enough = Math.max(3, lines.filter(hasText).length * 0.4);
  return width >= 10 && full.length >= enough && full.some((line) => line.includes('。'));
}

/** What to put between two lines of a wrapped paragraph, or null if the second starts a new one. */
export function unwrapJoint(line: string, next: string, width: number): string | null {
  // A line well short of the margin is a heading or the end of a paragraph.
  if (line.length < width * 0.6 || PARAGRAPH_START.test(next)) return null;
  return /[A-Za-z,.]/.test(line.slice(-1)) && /^[A-Za-z]/.test(next) ? ' ' : '';
}
