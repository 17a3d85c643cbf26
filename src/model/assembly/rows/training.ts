// Records the choices that gold makes among a word's tags and rows, for src/training/rows.
import { writeCells } from '../base/graphemes';
import { allocate, Buffer } from '../base/memory';
import { findByte } from '../base/utf8';
import { MOST_WORDS, Sentence, Word } from '../base/words';
import { record, recordDecision, recordGroup, startRecording, stopRecording } from '../linear';
import { chooseKnown, clearConstraints, constrainRow, patternOf } from './choose';
import {
  codaContext,
  describeRowContext,
  describeTagContext,
  endOfSound,
  onsetContext,
  Place,
  placeAt,
  senseContext,
  tagContext,
  wordContext,
} from './context';
import { MOST_DRAFTS } from './drafts';
import { Entry, Tag } from './entry';
import {
  describeRow,
  describeSpelling,
  describeTag,
  OWN_FEATURE,
  rowEvidence,
  spellingFeatures,
  tagEvidence,
  wordFeature,
} from './evidence';
import { Features, Learning } from './features';
import { conflicts, TAG_FIELDS } from './patterns';
import { Row } from './row';
import { settings } from './sources';
import { surface } from './surface';
import { textAt } from './texts';

/** A word's two decisions take less than this. */
const WORD_BYTES: usize = <usize>MOST_DRAFTS * 128;
const MOST_EVIDENCE = 16;

const sentence = new Sentence(allocate(MOST_WORDS * offsetof<Word>()));
const cells = new Buffer();
const recording = new Buffer();
const isRight = allocate(MOST_DRAFTS);
const evidence = allocate((MOST_DRAFTS * MOST_EVIDENCE) << 2);
const zero = allocate(4);

/** Starts a decision, unless all its options are right or none is. */
function startDecision(options: i32): bool {
  let right = 0;
  for (let i = 0; i < options; i++) right += load<u8>(isRight + i);
  if (!right || right === options) return false;
  recordDecision(options);
  for (let i = 0; i < options; i++) record(load<u8>(isRight + i));
  return true;
}

function noteEvidence(option: i32, features: Features): void {
  memory.copy(evidence + ((option * MOST_EVIDENCE) << 2), features.at, features.count << 2);
}

function recordEvidence(features: Features, options: i32): void {
  for (let feature = 0; feature < features.count; feature++) {
    recordGroup(feature === OWN_FEATURE ? Learning.Own : features.learning, zero, 1);
    for (let i = 0; i < options; i++) record(load<u32>(evidence + ((i * MOST_EVIDENCE + feature) << 2)));
  }
}

function recordByLabel(features: Features, entry: Entry): void {
  recordGroup(features.learning, features.at, features.count);
  for (let i = 0; i < entry.scored; i++) record(entry.tag(i).label);
}

function recordTags(place: Place, pattern: Row): void {
  const entry = place.entry;
  for (let i = 0; i < entry.scored; i++) {
    // The type of conjugation is chosen with the row.
    const tag = entry.tag(i);
    let fits = false;
    for (let k = 0; k < tag.scored; k++) fits = fits || !(conflicts(pattern, tag.row(k)) & TAG_FIELDS);
    store<bool>(isRight + i, fits);
  }
  if (!startDecision(entry.scored)) return;
  for (let i = 0; i < entry.scored; i++) noteEvidence(i, describeTag(entry, entry.tag(i)));
  recordEvidence(tagEvidence, entry.scored);
  describeSpelling(surface, entry);
  describeTagContext(place);
  recordByLabel(spellingFeatures, entry);
  recordByLabel(wordFeature, entry);
  recordByLabel(tagContext, entry);
  recordByLabel(wordContext, entry);
}

function recordRows(place: Place, tag: Tag, pattern: Row): void {
  const options = tag.scored;
  for (let i = 0; i < options; i++) store<bool>(isRight + i, !conflicts(pattern, tag.row(i)));
  if (!startDecision(options)) return;
  for (let i = 0; i < options; i++) noteEvidence(i, describeRow(surface, tag, tag.row(i)));
  recordEvidence(rowEvidence, options);
  describeRowContext(place, tag);
  recordGroup(senseContext.learning, senseContext.at, senseContext.count);
  for (let i = 0; i < options; i++) record(tag.row(i).sense);
  recordGroup(codaContext.learning, codaContext.at, codaContext.count);
  for (let i = 0; i < options; i++) record(endOfSound(tag.row(i)));
  recordGroup(onsetContext.learning, onsetContext.at, onsetContext.count);
  for (let i = 0; i < options; i++) record(tag.row(i).onset);
}

function readWords(at: usize, end: usize): void {
  let to = cells.reserve((end - at) << 2);
  for (sentence.count = 0; at < end && sentence.count < MOST_WORDS; at = findByte(at, end, 10) + 1) {
    const word = sentence.word(sentence.count);
    word.text = at;
    word.size = <i32>(findByte(at, end, 9) - at);
    word.cells = to;
    word.length = writeCells(at, word.size, to);
    to += word.length << 2;
    constrainRow(sentence.count++, at + word.size + 1);
  }
}

/**
 * Takes a sentence as a line for each word: its spelling, a tab and the columns of what is known of it.
 * Returns the address of a count, which so many numbers follow.
 */
export function recordRowChoices(at: usize, size: usize): usize {
  settings.isThorough = true;
  readWords(at, at + size);
  chooseKnown(sentence, false);
  const start = recording.reserve(4 + WORD_BYTES * sentence.count);
  startRecording(start + 4);
  for (let i = 0; i < sentence.count; i++) {
    const place = placeAt(i);
    const entry = place.entry;
    const pattern = entry.scored > 1 || entry.tag(0).scored > 1 ? patternOf(i) : null;
    if (!pattern) continue;
    const word = sentence.word(i);
    surface.set(textAt(word.text, word.size), word.cells, word.length);
    recordTags(place, pattern);
    for (let index = 0; index < entry.scored; index++)
      if (entry.tag(index).row(0).tag === place.row.tag) recordRows(place, entry.tag(index), pattern);
  }
  clearConstraints();
  store<u32>(start, (stopRecording() - start - 4) >> 2);
  return start;
}
