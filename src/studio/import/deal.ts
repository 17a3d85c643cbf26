import { countDocuments } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { countSentences } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { blockSize, dealByHash, fillEmptySplits, blocksOf } from '../splits/dealer.ts';
import type { DocumentMatch } from './match.ts';
import type { ScannedDocument } from './scan.ts';

/** For each document, the split of the sentence at an index. */
export function dealDocuments(
  project: Project,
  documents: ScannedDocument[],
  matches: DocumentMatch[],
): ((index: number) => Split)[] {
  const dealing = getSetting(project, 'dealing');
  const documentCount = countDocuments(project) + documents.length;
  const sizes = documents.map(({ hashes, file }) =>
    file.table ? hashes.length : blockSize(hashes.length, documentCount),
  );
  const blocks = documents.map(({ name, content, hashes, needsDealing }, i) =>
    needsDealing && !matches[i].known ? blocksOf(name ?? content, hashes.length, sizes[i]) : [],
  );
  const splits = dealByHash(blocks.flat(), dealing);
  const held = countSentences(project);
  const anyGiven = documents.some(({ needsDealing }) => !needsDealing);
  if (!anyGiven)
    fillEmptySplits(
      splits,
      SPLITS.filter((split) => dealing.shares[split] > 0 && !held[split]),
    );
  let next = 0;
  return blocks.map(({ length }, i) => {
    const first = next;
    next += length;
    return (index) => splits[first + Math.floor(index / sizes[i])];
  });
}
