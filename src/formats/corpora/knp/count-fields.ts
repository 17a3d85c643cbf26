// Counts the fields of a fully annotated sentence without taking its lines apart, which would double an export's time.
import type { FieldName } from '../../../text/corpus.ts';
import { countSpans } from '../../../text/gaps.ts';
import { CONJUGATING } from '../../../text/open-fields.ts';
import type { FieldCounts, Source } from '../../common/format.ts';

/** A word with its reading, lemma and part of speech, and then a conjugation that fits `conjugation`. */
const wordLine = (notPos: string, conjugation: string) =>
  new RegExp(`^(?:[^ *][^ ]* ){3}(?!\\*|${notPos})[^ ]+ \\d+ [^ ]+ \\d+ ${conjugation}(?: |$)`);

const CONJUGATED = wordLine('未定義語 \\d+ その他', '[^ *]+ \\d+ [^ *]+ \\d+');
const UNCONJUGATED = wordLine(
  `未定義語 \\d+ その他|${CONJUGATING.source.slice(1).replace('-', ' \\d+ ')}`,
  '\\* \\d+ \\* \\d+',
);

/** @param marks The character that opens the chunk line of each larger unit. */
export function countFields(
  { lines, parsed }: Source,
  marks: Partial<Record<FieldName, string>>,
): FieldCounts | undefined {
  const words = countSpans(parsed.gaps!);
  let [unconjugated, conjugated, others] = [0, 0, ''];
  for (const line of lines) {
    if (UNCONJUGATED.test(line)) unconjugated++;
    else if (CONJUGATED.test(line)) conjugated++;
    else others += line[0];
  }
  if (unconjugated + conjugated !== words) return undefined;
  const counts: FieldCounts = {
    reading: words,
    lemma: words,
    pos: words,
    conjugationType: conjugated,
    conjugationForm: conjugated,
  };
  for (const [unit, mark] of Object.entries(marks)) {
    if (!others.includes(mark)) return undefined;
    counts[unit as FieldName] = words;
  }
  return counts;
}
