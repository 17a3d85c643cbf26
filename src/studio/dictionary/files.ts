// Dictionary files as the project's own words.
import { type DictionaryOptions, readEntries } from '../../formats/dictionaries/read.ts';
import { dictionaryNotes } from '../../formats/dictionaries/report.ts';
import type { Actor } from '../../project/annotators.ts';
import type { DictionaryEntry } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import { LABEL_LIMIT } from '../../text/corpus.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { tagSetOf } from '../tags/tag-set.ts';
import { counterpartsIn } from './counterparts.ts';
import { type Added, addWords } from './words.ts';

export interface WordFile extends Pick<DictionaryOptions, 'column' | 'encoding'> {
  path: string;
}

const MOST_WORDS = 1_000_000;
const SHOWN = 8;

const TOO_MANY: Message = {
  en: 'There are over a million words. Train with a dictionary of that size, and list only your own terms here.',
  ja: '100 万語を超えています。この規模の辞書は学習で使い、ここには独自の用語だけを登録してください。',
};

function foreignTagsNote(counts: Map<string, number>): Message {
  const shown = [...counts].slice(0, SHOWN).map(([tag, count]) => `${tag} (${count})`);
  const list = [...shown, ...(counts.size > SHOWN ? ['…'] : [])].join(', ');
  return {
    en: `The tag set has nothing like ${list}, so those words get no tag. To keep a tag, add it to the tag set and add the file again.`,
    ja: `${list} に当たるタグがタグセットにないため、これらの語にはタグが付きません。残すには、タグセットに加えてからファイルを追加し直してください。`,
  };
}

/** A file's words, with the project's tags for its own. */
export function readWordFile(project: Project, { path, ...options }: WordFile) {
  const tags = tagSetOf(project);
  const counterpartOf = counterpartsIn(tags);
  const entries: DictionaryEntry[] = [];
  const foreign = new Map<string, number>();
  const fitting = (text?: string) => (text && text.length <= LABEL_LIMIT ? text : undefined);
  const reports = readEntries([path], { ...options, tags: new Set(tags) }, ({ word, fields }) => {
    const { pos: given, reading, lemma } = fields();
    const pos = given && counterpartOf(given);
    if (fitting(given) && !pos) foreign.set(given!, (foreign.get(given!) ?? 0) + 1);
    const entry = { word, pos, reading: fitting(reading), lemma: fitting(lemma) };
    if (entries.push(entry) > MOST_WORDS) throw new KiremeError(TOO_MANY);
  });
  const notes = [...dictionaryNotes(reports), ...(foreign.size ? [foreignTagsNote(foreign)] : [])];
  return { entries, reports, notes };
}

/** What adding a file would do. `columns` are those to choose among, where a person made the table. */
export function previewWordFile(project: Project, file: WordFile) {
  const { entries, reports, notes } = readWordFile(project, file);
  const columns = reports.find((report) => report.columns)?.columns ?? [];
  const words = new Set<string>();
  const distinct = entries.filter(({ word }) => words.size < words.add(word).size);
  return { words: words.size, first: distinct.slice(0, SHOWN), columns, notes };
}

export const importWordFile = (project: Project, actor: Actor, file: WordFile): Added =>
  addWords(project, actor, readWordFile(project, file).entries);
