import { countDocuments } from '../../project/documents.ts';
import { restatedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { countSentences } from '../../project/sentences.ts';
import type { Split } from '../../text/corpus.ts';
import { followLog } from './follow.ts';

export interface Sizes {
  documents: number;
  sentences: Record<Split, number>;
}

/** Gives a function that says how large the project is. Every window asks after each edit, and few edits change it. */
export function followSizes(project: Project): () => Sizes {
  let sizes: Sizes;
  const catchUp = followLog(project, (touched, since) => {
    if (!touched || restatedSince(project, since).length)
      sizes = { documents: countDocuments(project), sentences: countSentences(project) };
  });
  return () => {
    catchUp();
    return sizes;
  };
}
