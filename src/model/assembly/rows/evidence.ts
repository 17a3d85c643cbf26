// The features that need no context, and so are scored once for each spelling.
import { mix } from '../linear';
import { Entry, Tag } from './entry';
import { Features, Learning } from './features';
import { COMPOSED, fieldOf, LEMMA, OWN, READING, Row, UNLISTED } from './row';
import { Surface } from './surface';
import { bytesOf, isSame } from './texts';

const SPELLING_FEATURES = 14;
const MOST_PAIRS = 12;

/** In both kinds of evidence, this one is learnt as `Learning.Own`. */
export const OWN_FEATURE = 0;

/** These are of one option, and have no offset. */
export const tagEvidence = new Features(8, Learning.Evidence, 0x1b873593);
export const rowEvidence = new Features(9, Learning.Evidence, 0x6a09e667);
/** The offset of these is a tag's label. */
export const spellingFeatures = new Features(SPELLING_FEATURES + MOST_PAIRS, Learning.General, 0x3c6ef372);
export const wordFeature = new Features(1, Learning.Lexical, 0x510e527f);

/** 0, 1, 2, 3 to 4, 5 to 8, and so on. */
function bandOf(count: i32): u32 {
  return count < 3 ? count : min(33 - clz(count - 1), 9);
}

function shareOf(count: i32, total: i32): u32 {
  return count ? 1 + <u32>((<u64>count * 8) / max(count, total)) : 0;
}

function costAbove(cost: u8, lowest: u8): u32 {
  return cost === UNLISTED ? 16 + <u32>(lowest === UNLISTED) : bandOf(<i32>cost - lowest);
}

export function describeTag(entry: Entry, tag: Tag): Features {
  const out = tagEvidence;
  const gold = bandOf(entry.goldCount);
  const isListed = <u32>(tag.cost !== UNLISTED);
  const isKnown = <u32>(gold > 0) + 2 * <u32>(entry.cost !== UNLISTED);
  out.setNumbers(OWN_FEATURE, tag.flags & OWN);
  out.setNumbers(1, gold, bandOf(tag.count));
  out.setNumbers(2, min(gold, 4), shareOf(tag.count, entry.goldCount), isListed);
  out.setNumbers(3, min(gold, 3), costAbove(tag.cost, entry.cost));
  out.setNumbers(4, isKnown, bandOf(tag.share));
  out.setNumbers(5, tag.label, isKnown, <u32>(tag.count > 0), isListed);
  out.setNumbers(6, tag.label, <u32>(gold > 0), tag.cost >> 2);
  out.setNumbers(7, tag.label, <u32>(gold > 0), tag.topic);
  return out;
}

export function describeRow(word: Surface, tag: Tag, row: Row): Features {
  const out = rowEvidence;
  const gold = bandOf(tag.rowCount);
  const isSeen = <u32>(row.count > 0);
  out.setNumbers(OWN_FEATURE, row.flags & OWN);
  out.setNumbers(1, gold, bandOf(row.count));
  out.setNumbers(2, min(gold, 4), shareOf(row.count, tag.rowCount), <u32>(row.cost !== UNLISTED));
  out.setNumbers(3, min(gold, 3), costAbove(row.cost, tag.cost));
  out.setNumbers(4, min(gold, 3), row.variant, row.flags & COMPOSED);
  out.setNumbers(5, isSeen, <u32>isSame(fieldOf(row, LEMMA), word.text), row.pos, row.type);
  out.setNumbers(6, isSeen, <u32>isSame(fieldOf(row, READING), word.text), word.typeAt(0));
  out.setNumbers(
    7,
    row.type ? bandOf(row.share) : 16 + <u32>bytesOf(fieldOf(row, READING)),
    word.length,
    row.pos,
  );
  out.setNumbers(8, row.variant, <u32>bytesOf(word.text), word.length, min(gold, 1));
  return out;
}

export function describeSpelling(word: Surface, entry: Entry): void {
  const out = spellingFeatures;
  const last = word.length - 1;
  // Letters say much of a word that gold seldom has, and nothing more of a common one.
  const rarity = entry.goldCount > 8 ? 2 : <u32>(entry.goldCount > 0);
  out.setNumbers(0, rarity);
  out.setNumbers(1, entry.tags);
  out.setNumbers(2, entry.shape, rarity);
  out.setNumbers(3, entry.shape, min(word.length, 8), <u32>(entry.cost === UNLISTED));
  out.setNumbers(4, word.characterAt(0), rarity >> 1);
  out.setNumbers(5, word.characterAt(last), rarity >> 1);
  out.setNumbers(6, word.characterAt(0), word.characterAt(1));
  out.setNumbers(7, word.characterAt(last - 1), word.characterAt(last));
  out.setNumbers(8, word.characterAt(last - 2), word.characterAt(last - 1), word.characterAt(last));
  out.setNumbers(9, word.characterAt(last - 1), rarity >> 1);
  out.setNumbers(10, entry.foreignTag);
  out.setNumbers(11, entry.foreignTags);
  out.setNumbers(12, entry.topic, rarity >> 1);
  out.setNumbers(
    13,
    entry.shape,
    <u32>(word.characterAt(0) - 65 < 26),
    <u32>(word.characterAt(last) - 65 < 26),
  );
  const pairs = rarity ? 0 : max(0, min(MOST_PAIRS, last - 2));
  for (let i = 0; i < pairs; i++)
    out.put(SPELLING_FEATURES + i, mix(mix(1, word.characterAt(i + 1)), word.characterAt(i + 2)));
  out.count = SPELLING_FEATURES + pairs;
  wordFeature.set(0, entry.lexical);
}
