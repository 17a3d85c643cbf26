// The project's words as a user dictionary for another analyser.
import { checkDestination, type Destination, saveFile } from '../../destination.ts';
import { readEntries } from '../../formats/dictionaries/read.ts';
import { KUROMOJI } from '../../formats/user-dictionaries/kuromoji.ts';
import { mecabTarget } from '../../formats/user-dictionaries/mecab.ts';
import { type Row, rowsOf, type Term, uninflected } from '../../formats/user-dictionaries/paradigm.ts';
import { SUDACHI } from '../../formats/user-dictionaries/sudachi.ts';
import type { Target, UserDictionaryFormat } from '../../formats/user-dictionaries/target.ts';
import { listEntries } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import { composed, KiremeError, type Message } from '../../text/message.ts';
import { counterpartsIn } from '../dictionary/counterparts.ts';
import type { Job } from '../jobs/job.ts';
import { ModelCache } from '../models/cache.ts';
import { goldTerms } from './gold-words.ts';

export interface DictionaryExport extends Destination {
  format: UserDictionaryFormat;
  /** The sources of the analyser's system dictionary. */
  system?: string;
  /** Adds the words of train's gold that the system dictionary lacks. */
  withGold?: boolean;
}

export interface ExportedDictionary {
  path: string;
  analyser: string;
  words: number;
  rows: number;
  notes: Message[];
}

const NEEDS_SYSTEM: Message = {
  en: "MeCab's context ids and costs differ from one dictionary to the next. Under System dictionary, name the folder of its CSV sources.",
  ja: 'MeCab の文脈 ID とコストは辞書ごとに異なります。「システム辞書」に、辞書の CSV ソースがあるフォルダーを指定してください。',
  cli: "MeCab's context ids and costs differ from one dictionary to the next. Name the folder of its CSV sources with --for.",
};
const NO_WORDS: Message = {
  en: 'There are no words to export. Accept some new words, or add the words of gold.',
  ja: '書き出す語がありません。新しい語を登録するか、正解の語を加えてください。',
  cli: 'There are no words to export. Add some with "kireme dictionary add", or add the words of gold with --with-gold.',
};
const BY_MODEL: Message = {
  en: "No system dictionary was named, so the words of gold are those that the model's dictionary lacks.",
  ja: 'システム辞書の指定がないため、正解の語はモデルの辞書にないものを選びました。',
};
const NO_TAG: Message = {
  en: 'Written as common nouns, since they have no tag',
  ja: '品詞がないため、普通名詞として書き出しました',
};
const NO_READING: Message = {
  en: 'Written with no reading of their own',
  ja: '読みのないまま書き出しました',
};
const NO_PARADIGM: Message = {
  en: 'Left out, since they end in a way that none of its conjugations does',
  ja: '語尾に合う活用型がないため、除きました',
};
const noCounterpart = (pos: string): Message => ({
  en: `Written as common nouns, since it has no tag like ${pos}`,
  ja: `${pos} に当たる品詞がないため、普通名詞として書き出しました`,
});

const EXAMPLES = 5;

/** The words that each remark is about. */
class Remarks {
  private readonly about = new Map<string, { text: Message; words: Set<string> }>();

  add(text: Message, word: string): void {
    if (!this.about.has(text.en)) this.about.set(text.en, { text, words: new Set() });
    this.about.get(text.en)!.words.add(word);
  }

  notes(): Message[] {
    return [...this.about.values()].map(({ text, words }) => {
      const shown = [...words].slice(0, EXAMPLES).join(', ') + (words.size > EXAMPLES ? ', …' : '');
      return composed((say) => `${say(text)} (${words.size}): ${shown}`);
    });
  }
}

function targetOf({ format, system }: DictionaryExport, wanted: Set<string>): Target {
  if (format === 'mecab') return mecabTarget(system!, wanted);
  const target = format === 'sudachi' ? SUDACHI : KUROMOJI;
  if (!system) return target;
  const listed = new Set<string>();
  readEntries([system], {}, ({ word }) => wanted.has(word) && listed.add(word));
  return { ...target, listed };
}

function rowsFor(terms: Term[], target: Target, remarks: Remarks): Row[] {
  const counterpartOf = counterpartsIn(target.paradigms.map(({ pos }) => pos));
  const noun = counterpartOf('名詞') ?? target.paradigms[0].pos;
  const seen = new Set<string>();
  return terms.flatMap((given) => {
    const term = uninflected(given);
    const { word, pos } = term;
    const tag = pos && counterpartOf(pos);
    if (seen.size === seen.add(`${word}\t${tag}`).size) return [];
    if (!tag && !target.takesAnyTag) remarks.add(pos ? noCounterpart(pos) : NO_TAG, word);
    const rows = rowsOf(
      term,
      target.paradigms.filter((paradigm) => paradigm.pos === (tag || noun)),
    );
    if (!rows.length) remarks.add(NO_PARADIGM, word);
    else if (!term.reading) remarks.add(NO_READING, word);
    return rows.filter((row) => {
      const fault = target.faultOf?.(row);
      if (fault) remarks.add(fault, row.surface);
      return !fault;
    });
  });
}

export async function exportDictionary(
  project: Project,
  options: DictionaryExport,
  job: Job = {},
): Promise<ExportedDictionary> {
  const { format, system, withGold } = options;
  if (format === 'mecab' && !system) throw new KiremeError(NEEDS_SYSTEM);
  const kind = { inputs: system ? [system] : [] };
  checkDestination(options, kind);
  const model = withGold ? await new ModelCache(project).latest() : null;
  const own: Term[] = listEntries(project);
  const gold = withGold ? goldTerms(project, model, job) : [];
  const target = targetOf(options, new Set(gold.map(({ word }) => word)));
  const isListed = (word: string) => target.listed?.has(word) ?? !!model?.lookUp(word);
  const remarks = new Remarks();
  const terms = [...own, ...gold.filter(({ word }) => !isListed(word))];
  if (!terms.length) throw new KiremeError(NO_WORDS);
  const rows = rowsFor(terms, target, remarks);
  const lines = target.lines(rows);
  saveFile(options, lines.join(''), kind);
  const conjugates = rows.some(({ form }) => form.name);
  return {
    path: options.out,
    analyser: target.name,
    words: new Set(rows.map(({ base }) => base)).size,
    rows: lines.length,
    notes: [
      ...(withGold && !target.listed ? [BY_MODEL] : []),
      ...remarks.notes(),
      ...((conjugates && target.losses) || []),
    ],
  };
}
