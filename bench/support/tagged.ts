import { join } from 'node:path';
import { attributesOf } from '../../src/formats/corpora/attributes.ts';
import { readIds } from '../../src/formats/recognition/ids.ts';
import { problemError } from '../../src/formats/bytes/lines.ts';
import { readSentences } from '../../src/formats/reading/read.ts';
import { survey } from '../../src/formats/recognition/survey.ts';
import type { Split, TaggedSentence } from '../../src/text/corpus.ts';

/** The sentences of one split of a corpus as it was released, with their tags. */
export function readTagged(folder: string, corpus: string, split: Split): TaggedSentence[] {
  // GSD's train split has a folder of its own.
  const parts = corpus === 'gsd' && split === 'train' ? ['gsd', 'gsd-train'] : [corpus];
  const { files, ids } = survey(parts.map((part) => join(folder, part)));
  const splits = ids ? readIds(ids) : undefined;
  return files.flatMap((file) =>
    [
      ...readSentences(file, (problem) => {
        throw problemError(problem);
      }),
    ].flatMap((sentence) => {
      const { text, gaps, document = '' } = sentence;
      if (gaps === undefined || (splits?.get(document) ?? file.split) !== split) return [];
      return { text, gaps, attributes: attributesOf(sentence) };
    }),
  );
}
