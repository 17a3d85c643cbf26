import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { problemError, readLines } from '../bytes/lines.ts';
import { asText, fromText } from '../tables/write-delimited.ts';

/** Beside an export's lists, it gives each document's id, its name and file in the project, and its uid. */
export const DOCUMENT_NAMES = 'document-names.tsv';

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

export const documentNameRow = (cells: string[]): string =>
  `${cells.map((cell) => asText(idLine(cell))).join('\t')}\n`;

/** The document and the number in an id that an export gave a sentence. */
export function splitSentenceId(id: string): { document: string; number: number } | undefined {
  const [, document, number] = /^(\w+)-1-(\d+)-01$/.exec(id) ?? /^(.+)-(\d+)$/s.exec(id) ?? [];
  return document ? { document, number: Number(number) } : undefined;
}

/** Lists what an export's ids stand for too, so that its lists fit the project and the files that it came from. */
function addEarlierNames(ids: Map<string, Split>, path: string): void {
  const rows = [...readLines(path)]
    .slice(1)
    .map((line) => line.split('\t').map((cell) => idOf(fromText(cell))));
  const documents = new Map(rows.map(([id, name, , uid]) => [id, { name, uid }]));
  /** Null for a name that documents of different splits have. */
  const earlier = new Map<string, Split | null>();
  for (const [id, split] of ids) {
    const [whole, parts] = [documents.get(id), splitSentenceId(id)];
    const uid = parts && documents.get(parts.document)?.uid;
    for (const name of whole ? [whole.name, whole.uid] : uid ? [`${uid}-${parts.number}`] : [])
      earlier.set(name, earlier.has(name) && earlier.get(name) !== split ? null : split);
  }
  for (const [name, split] of earlier) if (name && split && !ids.has(name)) ids.set(name, split);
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
  if (existsSync(join(folder, DOCUMENT_NAMES))) addEarlierNames(ids, join(folder, DOCUMENT_NAMES));
  return ids;
}
