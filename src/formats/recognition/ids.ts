import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { problemError, readLines } from '../bytes/lines.ts';

/** What a line of a list cannot hold as it is: a line break, a blank at either end, or what looks like quoting. */
const NEEDS_QUOTES = /[\p{Cc}\u2028\u2029]|^[ "\ufeff]| $/u;

/** An id as a line of a list. An awkward one is written as a JSON string. */
export const idLine = (id: string): string =>
  NEEDS_QUOTES.test(id)
    ? JSON.stringify(id).replace(
        /[\x85\u2028\u2029]/g,
        (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
      )
    : id;

function idOf(line: string): string {
  const id = line.replace(/^[ \t]+|[ \t]+$/g, '');
  try {
    const unquoted = id.startsWith('"') ? (JSON.parse(id) as string) : id;
    return NEEDS_QUOTES.test(unquoted) ? unquoted : id;
  } catch {
    return id;
  }
}

/** The split of each id in a folder's `train.id`, `dev.id` and `test.id`, which list one id a line. */
export function readIds(folder: string): Map<string, Split> {
  const splits = SPLITS.filter((split) => existsSync(join(folder, `${split}.id`)));
  if (!splits.length) {
    const text = {
      en: 'There is no train.id, dev.id or test.id here. Name the folder that holds them.',
      ja: 'train.id・dev.id・test.id のどれもありません。これらのあるフォルダーを指定してください。',
    };
    throw problemError({ path: folder, text });
  }
  const ids = new Map<string, Split>();
  for (const split of splits) {
    const path = join(folder, `${split}.id`);
    let line = 0;
    for (const written of readLines(path)) {
      line++;
      const id = idOf(written);
      const earlier = ids.get(id) ?? split;
      if (earlier !== split) {
        const text = {
          en: `${id} is also in ${earlier}.id. Keep it in one list.`,
          ja: `${id} は ${earlier}.id にもあります。どちらか一方だけにしてください。`,
        };
        throw problemError({ path, line, text });
      }
      if (id) ids.set(id, split);
    }
  }
  return ids;
}
