// The splits that files' names give.
import type { Split } from '../../text/corpus.ts';
import { isRawFormat, type SourceFile } from '../types.ts';

/**
 * As in train.txt, knbc.dev.txt, ja_gsd-ud-test.conllu, train_SUW.txt, msr_test_gold.utf8 and
 * train-00000-of-00002.jsonl. The word is part of an ordinary name in train_schedule.txt and "blood test 2024.txt".
 */
const IN_FILE_NAME =
  /^(?:.*\.|([^ ]*)[_-])?(train|dev|test|valid|validation)(?:[_-](?:gold|[sl]uw|\d+-of-\d+)|[_-]?\d{1,2})?(?:\.[\w-]+)*$/i;
const FOLDER_NAME = /^(train|dev|test)$/i;

const splitCalled = (word: string) => (/^valid/i.test(word) ? 'dev' : word.toLowerCase()) as Split;

/** @param name With the folders above it, whose names count only if they are exactly a split's. */
export function splitInName(name: string): Split | undefined {
  const parts = name.split('/');
  const word =
    parts.slice(0, -1).findLast((part) => FOLDER_NAME.test(part)) ?? IN_FILE_NAME.exec(parts.at(-1)!)?.[2];
  return word === undefined ? undefined : splitCalled(word);
}

/** What the files of one corpus share, such as ja_gsd-ud. It tells them from blood_test.txt and night_train.txt. */
const corpusOf = ({ name }: SourceFile) => IN_FILE_NAME.exec(name.replace(/^.*\//, ''))?.[1] ?? '';

/** Sets `split` where a file's name is to be believed. */
export function settleSplits(files: SourceFile[]): void {
  const named = files.filter((file) => file.splitInName);
  const splitsOf = new Map<string, Set<Split | undefined>>();
  for (const file of named)
    splitsOf.set(
      corpusOf(file),
      (splitsOf.get(corpusOf(file)) ?? new Set<Split | undefined>()).add(file.splitInName),
    );
  const isSegmented = ({ format }: SourceFile) => !isRawFormat(format);
  // Raw text called test.txt may be anything, but a corpus's dev or test must never be dealt to train.
  const holdsOut = named.some((file) => isSegmented(file) && file.splitInName !== 'train');
  for (const file of named) {
    const isExported = file.exported ?? file.unmarked;
    if (isExported || splitsOf.get(corpusOf(file))!.size > 1 || (isSegmented(file) && holdsOut))
      file.split = file.splitInName;
  }
}
