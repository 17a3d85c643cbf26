import type { TaggedSentence } from '../../../text/corpus.ts';
import type { Backend } from '../../types.ts';

/** Gives a finished model of any preset a tagger. Its cuts do not change. */
export interface TaggingRequest {
  /** A model file. A tagger that it has is trained further, unless the new tags are of another set. */
  model: Uint8Array;
  /** Gaps may be unknown, and words may lack tags. */
  tagged: TaggedSentence[];
  epochs?: number;
  seed: number;
  backend: Backend | 'auto';
}
