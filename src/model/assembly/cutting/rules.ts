// What holds of digits, Latin letters and symbols in nearly every corpus, but is too rare in gold for a network to be
// sure of. A model's `cuts.rules` section says which rules hold for it: see src/training/cut-rules.ts.
import { characterOf, isShared, Type, typeOf } from '../base/characters';
import { section } from '../base/file';
import { KeyIndex } from '../base/keys';
import { Output } from '../base/output';
import { mix } from '../linear';

/** The numbers from 33 on say that the ASCII symbol with that code is cut from a Latin letter. */
export enum Rule {
  /** See respelling.ts. */
  Respelling,
  /** This one and the next are a pair, of which one holds at most. So are the two after them. */
  CutAddress,
  WholeAddress,
  CutThousands,
  WholeThousands,
  Digits,
  Letters,
  /** A capital after a small letter, outside a name. Corpora that drop their spaces cut there, as in (New|York). */
  Phrase,
  /** A symbol between two letters does not hang on to just one. */
  InnerSymbol,
  Pictograph,
  LongVowel,
}

// Sets of labels, with a bit for each of M, E, B and S.
const CUT_BEFORE: u32 = 0b1100;
const JOINED_BEFORE: u32 = 0b0011;
const ONE_SIDED: u32 = 0b0110;

/** How much lower a label scores at most for breaking a rule. A network that is surer than this still has its way. */
const MOST_PENALTY: f32 = 30;
/** A rule wins by no more than this where the network has doubts, so that the queue still asks about the gap. */
const LEAD: f32 = 2;
const LONGEST_NAME: usize = 14;
/** The section starts with a bit for each rule. */
const MASK_SIZE: usize = 16;
export const LONG_VOWEL: u32 = 0x30fc;

/** A rule, and the labels that it forbids a cell. */
@unmanaged
export class Ban {
  cell: usize;
  rule: u16;
  labels: u16;
}

export const bans = new Output();
let mask: usize = 0;
let exceptions: KeyIndex | null = null;

export function openRules(): void {
  const rules = section('cuts.rules');
  if (rules.size < MASK_SIZE) return;
  mask = rules.at;
  exceptions = new KeyIndex(rules.at + MASK_SIZE, <i32>((rules.size - MASK_SIZE) >> 2));
}

export function hasRules(): bool {
  return mask !== 0;
}

function characterAt(cell: usize): u32 {
  return characterOf(load<u32>(cell));
}

/** Of a rule and the two characters on either side of the gap before a cell. */
export function contextOf(rule: u32, cell: usize): u32 {
  const before = characterAt(cell - 4);
  const left = before ? (characterAt(cell - 8) << 16) | before : 0;
  return mix(mix(rule + 1, left), (characterAt(cell) << 16) | characterAt(cell + 4)) | 1;
}

function isOn(rule: u32): bool {
  return ((load<u8>(mask + (rule >> 3)) >> (<u8>(rule & 7))) & 1) !== 0;
}

export function holdsAt(rule: u32, cell: usize): bool {
  return isOn(rule) && exceptions!.get(contextOf(rule, cell)) < 0;
}

function ban(cell: usize, rule: u32, labels: u32): void {
  const added = changetype<Ban>(bans.take(offsetof<Ban>()));
  added.cell = cell;
  added.rule = <u16>rule;
  added.labels = <u16>labels;
}

function isDigit(cell: usize): bool {
  return characterAt(cell) - 48 < 10;
}

function isLatin(cell: usize): bool {
  return typeOf(load<u32>(cell)) === Type.Letter && characterAt(cell) < 0x250;
}

function isAlphanumeric(cell: usize): bool {
  return isDigit(cell) || isLatin(cell);
}

function isAmong(characters: string, cell: usize): bool {
  for (let i = 0; i < characters.length; i++)
    if (<u32>characters.charCodeAt(i) === characterAt(cell)) return true;
  return false;
}

function spells(text: string, cell: usize): bool {
  for (let i = 0; i < text.length; i++)
    if (characterAt(cell + (i << 2)) !== <u32>text.charCodeAt(i)) return false;
  return true;
}

export function isKana(cell: usize): bool {
  return typeOf(load<u32>(cell)) === Type.Hiragana || typeOf(load<u32>(cell)) === Type.Katakana;
}

/** Where the web or e-mail address that starts at a cell ends, or 0 if none does. */
function endOfAddress(start: usize): usize {
  let end = start;
  let dots = 0;
  // An address's first part is short, and the limit keeps a long run of them from taking quadratic time.
  for (; end < start + 256 && (isAlphanumeric(end) || isAmong('._+-', end)); end += 4)
    dots += <i32>(characterAt(end) === 46 && characterAt(end + 4) - 97 < 26 && isLatin(end + 8));
  const isMail = characterAt(end) === 64 && isAlphanumeric(end + 4);
  if (!isMail && dots < 2 && !spells('://', end) && !spells('www.', start)) return 0;
  let hasDot = !isMail;
  for (end += isMail ? 4 : 0; isAlphanumeric(end) || isAmong(isMail ? '.-' : '-._~:/?#@&=%+', end); end += 4)
    hasDot = hasDot || (characterAt(end) === 46 && isLatin(end + 4));
  while (isAmong('.:?-~', end - 4)) end -= 4;
  return hasDot ? end : 0;
}

function isProse(cell: usize): bool {
  return typeOf(load<u32>(cell)) <= Type.Kanji || typeOf(load<u32>(cell)) === Type.Space;
}

/** Whether the letters around a gap are one name, such as iPhone or the YouTube of YouTubeで. */
function isInName(cell: usize): bool {
  let start = cell;
  let end = cell;
  while (isLatin(start - 4) && end - start <= LONGEST_NAME << 2) start -= 4;
  while (isLatin(end) && end - start <= LONGEST_NAME << 2) end += 4;
  return end - start <= LONGEST_NAME << 2 && (cell - start <= 8 || isProse(start - 4) || isProse(end));
}

function banInAddress(cell: usize): void {
  if (isAlphanumeric(cell - 4) && isAlphanumeric(cell)) banInRun(cell);
  else ban(cell, Rule.CutAddress, JOINED_BEFORE);
  ban(cell, Rule.WholeAddress, CUT_BEFORE);
}

function banInRun(cell: usize): void {
  if (isDigit(cell) && isDigit(cell - 4)) ban(cell, Rule.Digits, CUT_BEFORE);
  if (!isLatin(cell) || !isLatin(cell - 4)) return;
  const isHump = characterAt(cell - 4) - 97 < 26 && characterAt(cell) - 65 < 26;
  ban(cell, isHump && !isInName(cell) ? Rule.Phrase : Rule.Letters, CUT_BEFORE);
}

function banAtSymbol(cell: usize): void {
  const code = characterAt(cell);
  if (code === 44 && isDigit(cell - 4) && isDigit(cell + 4)) {
    if (!isDigit(cell + 8) || !isDigit(cell + 12) || isDigit(cell + 16)) return;
    for (let side = cell; side <= cell + 4; side += 4) {
      ban(side, Rule.CutThousands, JOINED_BEFORE);
      ban(side, Rule.WholeThousands, CUT_BEFORE);
    }
  }
  if (isLatin(cell - 4) && isLatin(cell + 4)) ban(cell, Rule.InnerSymbol, ONE_SIDED);
  if (isAmong(".-'&_+#*", cell)) return;
  if (isLatin(cell - 4)) ban(cell, code, JOINED_BEFORE);
  if (isLatin(cell + 4)) ban(cell + 4, code, JOINED_BEFORE);
}

function isPictograph(cell: usize): bool {
  const code = characterAt(cell);
  return typeOf(load<u32>(cell)) === Type.Symbol && (isShared(code) || code - 0x2600 < 0x200);
}

function isWritten(cell: usize): bool {
  return isKana(cell) || typeOf(load<u32>(cell)) === Type.Kanji;
}

/** Fills `bans` with what all the rules say of a text, whether they hold or not. A cell of 0 lies on either side. */
export function findBans(cells: usize, count: i32): void {
  bans.size = 0;
  for (let cell = cells, end = cells + (count << 2); cell < end; cell += 4) {
    if (typeOf(load<u32>(cell)) <= Type.Kanji) continue;
    const code = characterAt(cell);
    if (isAlphanumeric(cell)) {
      const address: usize = isAlphanumeric(cell - 4) ? 0 : endOfAddress(cell);
      if (!address) banInRun(cell);
      while (cell + 4 < address) banInAddress((cell += 4));
    } else if (code - 33 < 94) banAtSymbol(cell);
    else if (code === LONG_VOWEL) {
      if (isKana(cell - 4)) ban(cell, Rule.LongVowel, CUT_BEFORE);
    } else if (isPictograph(cell)) {
      if (isWritten(cell - 4)) ban(cell, Rule.Pictograph, JOINED_BEFORE);
      if (isWritten(cell + 4)) ban(cell + 4, Rule.Pictograph, JOINED_BEFORE);
    }
  }
}

/** The most that a path can gain at a cell by taking label `to` for `from`, or the labels `step` beyond those. */
function mostGain(scores: usize, from: usize, to: usize, step: usize): f32 {
  const other = scores + (step << 2);
  return max(
    load<f32>(scores + (to << 2)) - load<f32>(scores + (from << 2)),
    load<f32>(other + (to << 2)) - load<f32>(other + (from << 2)),
  );
}

/** Turning a gap changes the labels of its two cells only, which bounds what a path can gain by breaking a rule. */
function penaltyFor(labels: u32, own: usize): f32 {
  if (labels === ONE_SIDED) return MOST_PENALTY;
  const banned = <usize>(labels === CUT_BEFORE);
  const gain = mostGain(own - 16, 1 - banned, banned, 2) + mostGain(own, 2 - 2 * banned, 2 * banned, 1);
  return max<f32>(0, min(MOST_PENALTY, gain + LEAD));
}

/** Changes the scores of one text. */
export function applyRules(cells: usize, count: i32, scores: usize): void {
  findBans(cells, count);
  for (let at = bans.at; at < bans.at + bans.size; at += offsetof<Ban>()) {
    const found = changetype<Ban>(at);
    if (!holdsAt(found.rule, found.cell)) continue;
    const own = scores + ((found.cell - cells) << 2);
    const isBanned = i32x4.ne(v128.and(i32x4.splat(found.labels), i32x4(1, 2, 4, 8)), i32x4.splat(0));
    v128.store(
      own,
      f32x4.sub(v128.load(own), v128.and(isBanned, f32x4.splat(penaltyFor(found.labels, own)))),
    );
  }
}
