// Which of the rules in model/assembly/cutting/rules.ts hold for a model. Its section has a bit for each rule that
// does, and then the keys of the contexts in which gold broke one. There, and where a rule is off, the network decides.
import { batchEnds, Decoder } from '../model/decoder.ts';
import type { ModelFile, Sections } from '../model/file.ts';
import type { Segmented } from '../text/gaps.ts';

const SECTION = 'cuts.rules';
const RULES = 128;
const MASK_LENGTH = RULES / 32;
/** It leaves the last word to the network, so gold never needs to turn it off. */
const RESPELLING = 0;
/** Each of these says to cut, and the next rule to join the same gaps. */
const PAIRS = [1, 3];
/** A rule is off once gold breaks it in more than this share of its places, and in three contexts at least. */
const MOST_BROKEN = 0.2;
/** Gold with fewer places for a rule than this cannot turn it on again. */
const ENOUGH = 20;

interface Tally {
  places: number;
  broken: number;
  contexts: Set<number>;
}

let reader: Decoder | undefined;

function tallyRules(gold: readonly Segmented[]): Tally[] {
  const tallies = Array.from({ length: RULES }, (): Tally => ({ places: 0, broken: 0, contexts: new Set() }));
  const [texts, gaps] = [gold.map(({ text }) => text), gold.map(({ gaps }) => gaps)];
  const ends = batchEnds(texts);
  reader ??= new Decoder();
  for (let i = 1; i < ends.length; i++) {
    reader.read(texts.slice(ends[i - 1], ends[i]), gaps.slice(ends[i - 1], ends[i]));
    const { buffer, byteOffset, length } = reader.output(reader.run.reportRules());
    const reports = new Uint32Array(buffer, byteOffset, length / 4);
    for (let at = 0; at < reports.length; at += 2) {
      const tally = tallies[reports[at]];
      tally.places++;
      if (!reports[at + 1]) continue;
      tally.broken++;
      tally.contexts.add(reports[at + 1]);
    }
  }
  return tallies;
}

/**
 * @param parent The model that is fine-tuned, whose rules stay as they are where this gold says little.
 * @param changed In a quick update, the indexes of the gold that the parent has not seen.
 */
export function cutRuleSections(
  gold: readonly Segmented[],
  parent?: Pick<ModelFile, 'sections'>,
  changed?: readonly number[],
): Sections {
  const before = parent?.sections[SECTION];
  const wasOn = (rule: number) => !before || ((before[rule >> 5] >>> (rule & 31)) & 1) === 1;
  const recent = changed?.flatMap((index) => gold[index] ?? []);
  if (before && recent && !tallyRules(recent).some(({ broken }, rule) => broken && wasOn(rule)))
    return { [SECTION]: before };
  const tallies = tallyRules(gold);
  const isOn = tallies.map(({ places, broken, contexts }, rule) => {
    if (rule === RESPELLING) return true;
    return contexts.size > 2 && broken > MOST_BROKEN * places ? false : places >= ENOUGH || wasOn(rule);
  });
  for (const cut of PAIRS) {
    const [cutting, joining] = [tallies[cut], tallies[cut + 1]];
    // Gold that turns one off and never breaks the other turns that on.
    if (joining.places && !joining.broken && cutting.contexts.size > 2) isOn[cut + 1] = true;
    if (cutting.places && !cutting.broken && joining.contexts.size > 2) isOn[cut] = true;
    if (isOn[cut] && isOn[cut + 1]) isOn[cut + +(joining.broken >= cutting.broken)] = false;
  }
  const mask = new Uint32Array(MASK_LENGTH);
  isOn.forEach((on, rule) => (mask[rule >> 5] |= +on << (rule & 31)));
  const exceptions = new Set([
    ...(before?.subarray(MASK_LENGTH) ?? []),
    ...tallies.flatMap(({ contexts }, rule) => (isOn[rule] ? [...contexts] : [])),
  ]);
  return { [SECTION]: Uint32Array.from([...mask, ...[...exceptions].sort((a, b) => a - b)]) };
}
