// Which units start at each word. A bunsetsu starts a base phrase and a long unit too, so a word is in one of five
// states: it starts nothing, a base phrase, a long unit, both of those, or a bunsetsu.
import { Sentence } from '../base/words';
import { FLAG_FEATURES, flagFeatures, Token } from './features';
import { BASE_PHRASE, BEGINS, BUNSETSU, flagOf, INSIDE, LONG_UNIT, shiftOf } from './packing';
import { isReporting, knownFlags, Report, reportOn } from './reports';
import { bestOf, marginOver, scoreOptions } from './scores';

const STATES = 5;
const STARTS_BUNSETSU: u32 = 0b10000;

/** The states in which a unit starts, a bit for each. */
function statesStarting(flag: u32): u32 {
  return flag === BASE_PHRASE ? 0b11010 : flag === LONG_UNIT ? 0b11100 : STARTS_BUNSETSU;
}

let flags: u32 = 0;
let states: u32 = 0;
/** What each state says of the model's flags, as `Word.units` has it. */
const packed = memory.data(STATES);

export function openFlags(fields: u32): void {
  flags = fields;
  states = (1 << STATES) - 1;
  for (let flag = BASE_PHRASE; flag <= LONG_UNIT; flag <<= 1) {
    const starting = statesStarting(flag);
    if (!(flags & flag)) states &= flag === BUNSETSU ? ~starting : ~starting | STARTS_BUNSETSU;
    for (let state = 0; state < STATES && flags & flag; state++) {
      const value = (starting >> state) & 1 ? BEGINS : INSIDE;
      store<u8>(packed + state, load<u8>(packed + state) | (value << shiftOf(flag)));
    }
  }
}

/** None fits known flags that contradict each other. */
function statesFitting(known: u32): u32 {
  let fitting = states;
  for (let flag = BASE_PHRASE; flag <= LONG_UNIT; flag <<= 1) {
    const value = flags & flag ? flagOf(known, flag) : 0;
    if (value) fitting &= value === BEGINS ? statesStarting(flag) : ~statesStarting(flag);
  }
  return fitting;
}

function reportMargins(report: Report, best: i32, open: u32): void {
  for (let flag = BASE_PHRASE; flag <= LONG_UNIT; flag <<= 1) {
    const starting = statesStarting(flag);
    report.setMargin(flag, marginOver(best, open & ((starting >> best) & 1 ? ~starting : starting)));
  }
}

export function findFlags(sentence: Sentence, tokens: Token): void {
  // The last state is the one that starts every unit.
  const first = 31 - <i32>clz(states);
  sentence.word(0).units = load<u8>(packed + first);
  reportMargins(reportOn(0), first, 0);
  // With no hashing between them, the reads of several words' weights wait for memory at once.
  for (let i = 1; i < sentence.count; i++)
    flagFeatures(tokens.at(i), i, sentence.count, reportOn(i).flagFeatures);
  for (let i = 1; i < sentence.count; i++) {
    const word = sentence.word(i);
    const report = reportOn(i);
    let open = states;
    if (isReporting) {
      report.states = states;
      report.fitting = statesFitting(knownFlags(word));
      open = report.fitting || states;
    }
    scoreOptions(report.flagFeatures, FLAG_FEATURES, STATES);
    const best = bestOf(open);
    word.units = load<u8>(packed + best);
    if (isReporting) reportMargins(report, best, open);
  }
}
