import { Lexicon } from '../base/lexicon';
import { allocate } from '../base/memory';

/** How many classes `classifyKnown` sorts the training data's words into. */
const KNOWN_CLASSES = 16;
/** How many classes the words that were mined from raw text may have. */
export const MINED_CLASSES = 128;

/** Words whose classes give features. */
export class WordList {
  /** Set for the training data's words, whose values point here and whose classes follow from it. */
  counts: usize = 0;

  /** The lexicon's values point into `sets`, which has `length` units: for each set a count and so many classes. */
  constructor(
    public lexicon: Lexicon,
    public sets: usize,
    public length: i32,
    public classes: i32,
  ) {}
}

/** Each of their classes stands for a set of its own. */
export function knownWords(lexicon: Lexicon, counts: usize): WordList {
  const sets = allocate(KNOWN_CLASSES << 2);
  for (let i = 0; i < KNOWN_CLASSES; i++) store<u32>(sets + (i << 2), (i << 16) | 1);
  const list = new WordList(lexicon, sets, 2 * KNOWN_CLASSES, KNOWN_CLASSES);
  list.counts = counts;
  return list;
}
