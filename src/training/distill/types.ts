import type { Sections } from '../../model/file.ts';
import type { Segmented } from '../../text/gaps.ts';

/** A sentence that a teacher cut. It is trained on, and never counts as gold. */
export interface Silver extends Segmented {
  /** For each gap the chance of a cut, in 255ths; `gaps` is then complete. Without it the labels are hard. */
  chances?: Uint8Array;
}

export interface Lesson {
  silver: Silver[];
  /** The student's own sections: mined words, and the hashes of the gold that its teachers saw. */
  sections: Sections;
}
