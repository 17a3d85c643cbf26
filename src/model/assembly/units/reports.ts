// What a host may ask beyond the best answer: that it keep known flags, and tell its margins and features.
import { allocate, Buffer } from '../base/memory';
import { MOST_WORDS, Word } from '../base/words';
import { Features, FLAG_FEATURES, LABEL_FEATURES } from './features';

/** How one word was decided. model/units/reports.ts reads this layout. */
@unmanaged
export class Report {
  start: i32;
  units: u32;
  /** The states that the model has, and those of them that agree with what is known, a bit for each. */
  states: u32;
  fitting: u32;
  /** They name the lists of labels that were chosen from, and are 0 where there was no choice to make. */
  longUnitKey: u32;
  uposKey: u32;
  basePhraseMargin: f32;
  bunsetsuMargin: f32;
  longUnitMargin: f32;
  longUnitPosMargin: f32;
  uposMargin: f32;

  @inline
  setMargin(field: u32, margin: f32): void {
    store<f32>(changetype<usize>(this) + (ctz(field) << 2), margin, offsetof<Report>('basePhraseMargin'));
  }

  @inline
  get flagFeatures(): Features {
    return changetype<Features>(changetype<usize>(this) + offsetof<Report>());
  }

  @inline
  get longUnitFeatures(): Features {
    return changetype<Features>(changetype<usize>(this.flagFeatures) + (FLAG_FEATURES << 2));
  }

  @inline
  get uposFeatures(): Features {
    return changetype<Features>(changetype<usize>(this.longUnitFeatures) + (LABEL_FEATURES << 2));
  }
}

const REPORT_SIZE: usize = offsetof<Report>() + ((FLAG_FEATURES + 2 * LABEL_FEATURES) << 2);

const unread = allocate(<usize>MOST_WORDS * REPORT_SIZE);
const reports = new Buffer();
const known = new Buffer();
let knownLength = 0;
/** The reports before those of the words in hand, and with them. */
let earlier: usize = 0;
let count: usize = 0;
export let isReporting = false;

/**
 * Starts reports on one text of `length` code points. Returns room for two numbers at each: the end of the word that
 * starts there, and its known flags, packed as in `Word.units`.
 */
export function startUnitReports(length: i32): usize {
  memory.fill(known.reserve(length << 3), 0, length << 3);
  knownLength = length;
  count = 0;
  isReporting = true;
  return known.at;
}

/** Returns how many there are. */
export function endUnitReports(): i32 {
  isReporting = false;
  return <i32>count;
}

export function unitReportsAt(): usize {
  return reports.at;
}

export function addReports(words: i32): void {
  earlier = count;
  count += words;
  reports.reserve(count * REPORT_SIZE, earlier * REPORT_SIZE);
  memory.fill(reports.at + earlier * REPORT_SIZE, 0, <usize>words * REPORT_SIZE);
}

export function reportOn(word: i32): Report {
  return changetype<Report>(
    (isReporting ? reports.at + earlier * REPORT_SIZE : unread) + <usize>word * REPORT_SIZE,
  );
}

export function knownFlags(word: Word): u32 {
  if (!isReporting || word.start >= knownLength) return 0;
  const at = known.at + (word.start << 3);
  return load<i32>(at) === word.end ? load<u32>(at, 4) : 0;
}
