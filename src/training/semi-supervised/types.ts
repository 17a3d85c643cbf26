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

export const STUDENTS = ['tiny', 'fast', 'accurate', 'lstm'] as const;

/** What a student is taught from. Each teacher that has a view of a text gets one vote on it. */
export interface Teaching {
  /** Model files. They have a view of every text. */
  teachers: Uint8Array[];
  /** The user's own words, for the models to follow. */
  words: string[];
  texts: string[];
  /** What teachers from elsewhere said of some of the texts. */
  views: Map<string, Silver[]>;
  /** Takes the best path in place of the distributions. */
  hard?: boolean;
}

/** More raw text than this is sampled, which bounds memory and time. */
export const MOST_CHARACTERS = { teaching: 8_000_000, mining: 18_000_000 };
