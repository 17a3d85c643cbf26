import { contextOf, Ban, bans, findBans, Rule } from '../cutting/rules';
import { isMark } from '../cutting/respelling';
import { cells, CUT, JOINED, marks, textCount, textNumber, UNKNOWN } from '../cutting/texts';
import { output } from './exchange';

/** The labels that the decided gaps around a cell allow it, with a bit for each. */
function allowedAt(cell: usize): u32 {
  const mark = marks + ((cell - cells) >> 2);
  const before = load<u32>(cell - 4) ? load<u8>(mark - 1) : CUT;
  const byBefore = before === CUT ? 0b1100 : before === JOINED ? 0b0011 : 0b1111;
  return byBefore & (load<u8>(mark) === CUT ? 0b1010 : load<u8>(mark) === JOINED ? 0b0101 : 0b1111);
}

function report(rule: u32, cell: usize, isBroken: bool): void {
  output.addInteger(rule);
  output.addInteger(isBroken ? contextOf(rule, cell) : 0);
}

/**
 * For training. Wherever the texts that were read decide what a rule is about, it writes the rule's number, and then
 * 0 if they keep it or else the key of the context. Returns the size.
 */
export function reportRules(): usize {
  output.size = 0;
  for (let i = 0; i < textCount; i++) {
    const first = cells + (textNumber(i).first << 2);
    const count = textNumber(i).length;
    findBans(first, count);
    for (let at = bans.at; at < bans.at + bans.size; at += offsetof<Ban>()) {
      const found = changetype<Ban>(at);
      const allowed = allowedAt(found.cell);
      const banned = allowed & found.labels;
      if (!banned || banned === allowed) report(found.rule, found.cell, banned !== 0);
    }
    // The network learns a spelling that gold has, and needs no other.
    for (let cell = first; cell < first + (count << 2); cell += 4)
      if (isMark(cell) && load<u8>(marks + ((cell - cells) >> 2) - 1) !== UNKNOWN)
        report(Rule.Respelling, cell, true);
  }
  return output.size;
}
