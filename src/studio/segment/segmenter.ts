import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import { loadModel } from '../../model/index.ts';
import type { Batch, Written } from './batch.ts';
import { spaced } from './spaced.ts';

/** What every thread needs to do its share. */
export interface Setup {
  bytes: Uint8Array;
  words: string[];
  format: FormatName;
  /** Unless set, only formats with columns for tags get them. */
  tags?: boolean;
}

/** BCCWJ's files count characters from their start, so one writer must take all the sentences. */
export const hasOneWriter = (format: FormatName): boolean => format.startsWith('bccwj');

/** Sentences for a format that has one writer. */
export type Result = Written | CorpusSentence[];
export type Segmenter = (batch: Batch) => Result;

export async function prepareSegmenter({ bytes, words, format, tags }: Setup): Promise<Segmenter> {
  const model = await loadModel(bytes);
  model.addWords(words);
  if (format === 'words') return ({ lines }) => ({ bytes: spaced(lines, model.cutAll(lines)), losses: [] });
  const { sentencesOf, writeBatch } = await import('./formatted.ts');
  return (batch) => {
    const sentences = sentencesOf(model, batch, format, tags);
    return hasOneWriter(format) ? [...sentences] : writeBatch(sentences, format);
  };
}
