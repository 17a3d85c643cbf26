// The stage that follows the rows: base phrases, bunsetsu, long units with their parts of speech, and UPOS.
import { jsonOf, section } from '../base/file';
import { integerAt, member } from '../base/json';
import { Status } from '../base/status';
import { Sentence } from '../base/words';
import { mix } from '../linear';
import { Features, LABEL_FEATURES, longUnitFeatures, Token, tokensOf, uposFeatures } from './features';
import { findFlags, openFlags } from './flags';
import { Choices, choicesFor, Label, labelAt, openLabels, usualUpos } from './labels';
import {
  BEGINS,
  flagOf,
  FLAGS,
  LONG_UNIT,
  LONG_UNIT_POS,
  LONG_UNIT_POS_SHIFT,
  MOST_LABELS,
  UPOS,
  UPOS_SHIFT,
} from './packing';
import { addReports, isReporting, Report, reportOn } from './reports';
import { bestOf, marginOver, openWeights, scoreOptions } from './scores';

export { Label } from './labels';
export { BASE_PHRASE, BEGINS, BUNSETSU, flagOf, INSIDE, LONG_UNIT, LONG_UNIT_POS, UPOS } from './packing';

let fields: u32 = 0;

export function openUnits(): Status {
  const json = section('units.header');
  const header = json.size ? jsonOf(json.at, json.size) : 0;
  fields = integerAt(member(header, 'fields'));
  openFlags(fields & FLAGS);
  return openLabels(header) || (fields ? openWeights(integerAt(member(header, 'bits'))) : Status.Ok);
}

/** A bit for each field that the model gives. */
export function unitFields(): u32 {
  return fields;
}

export function uposOf(units: u32): Label {
  return labelAt((units >> UPOS_SHIFT) & MOST_LABELS);
}

/** Every word of a long unit has it. */
export function longUnitPosOf(units: u32): Label {
  return labelAt(units >> LONG_UNIT_POS_SHIFT);
}

function choose(choices: Choices, features: Features, report: Report, field: u32): u32 {
  if (!choices.count) return 0;
  const options = u64.MAX_VALUE >>> (64 - choices.count);
  if (choices.count > 1) scoreOptions(features, LABEL_FEATURES, choices.count);
  const best = bestOf(options);
  if (isReporting) report.setMargin(field, marginOver(best, options & ~((<u64>1) << best)));
  return choices.label(best);
}

function labelLongUnits(sentence: Sentence, tokens: Token): void {
  for (let first = 0, end = 1; first < sentence.count; first = end++) {
    while (end < sentence.count && flagOf(sentence.word(end).units, LONG_UNIT) !== BEGINS) end++;
    const last = tokens.at(end - 1);
    const key = mix(mix(LONG_UNIT_POS, last.pos), last.type) | 1;
    const choices = choicesFor(key);
    const report = reportOn(first);
    report.longUnitKey = key;
    if (choices.count > 1 || isReporting)
      longUnitFeatures(tokens.at(first), end - first, key, report.longUnitFeatures);
    const label = choose(choices, report.longUnitFeatures, report, LONG_UNIT_POS);
    for (let i = first; i < end; i++) sentence.word(i).units |= label << LONG_UNIT_POS_SHIFT;
  }
}

function labelWords(sentence: Sentence, tokens: Token): void {
  for (let i = 0; i < sentence.count; i++) {
    const word = sentence.word(i);
    const key = mix(UPOS, tokens.at(i).pos) | 1;
    const choices = choicesFor(key);
    const report = reportOn(i);
    report.uposKey = key;
    if (choices.count > 1 || isReporting) uposFeatures(tokens.at(i), key, report.uposFeatures);
    const label = choices.count ? choose(choices, report.uposFeatures, report, UPOS) : usualUpos(word.row);
    if (label && !choices.count) report.uposMargin = Infinity;
    word.units |= label << UPOS_SHIFT;
  }
}

/** Fills `Word.units` with at least those of the `wanted` fields that the model has. */
export function findUnits(sentence: Sentence, wanted: u32): void {
  for (let i = 0; i < sentence.count; i++) sentence.word(i).units = 0;
  wanted &= fields;
  if (!wanted || !sentence.count) return;
  if (isReporting) addReports(sentence.count);
  const tokens = tokensOf(sentence);
  if (wanted & (FLAGS | LONG_UNIT_POS)) findFlags(sentence, tokens);
  if (wanted & LONG_UNIT_POS) labelLongUnits(sentence, tokens);
  if (wanted & UPOS) labelWords(sentence, tokens);
  for (let i = 0; i < sentence.count && isReporting; i++) {
    reportOn(i).start = sentence.word(i).start;
    reportOn(i).units = sentence.word(i).units;
  }
}
