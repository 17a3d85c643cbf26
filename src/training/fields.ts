// Teaches a model whose cuts are trained the fields of words.
import { engineOf, type Engine } from '../model/engine.ts';
import type { ModelFile, Sections } from '../model/file.ts';
import { hasTagger, taggerSections } from '../model/first-release.ts';
import { hasRows, rowsHeader, TABLE_KIND } from '../model/rows/sections.ts';
import type { DictionaryEntries } from '../model/types.ts';
import { unitSections } from '../model/units/file.ts';
import type { Message } from '../text/message.ts';
import type { GoldSentence } from './request.ts';
import { dictionaryTables } from './rows/layers.ts';
import { trainRows } from './rows/train.ts';
import type { Report } from './types.ts';
import { trainUnits } from './units/train.ts';

export interface FieldsInput {
  train: readonly GoldSentence[];
  /** What an analyser or a teacher said of words. */
  analysed?: readonly GoldSentence[];
  dictionary?: Pick<DictionaryEntries, 'table'>;
  /** A model that lends only its dictionaries. */
  lender?: ModelFile;
  /** Makes it a quick update: the indexes in `train` of what changed. */
  changed?: readonly number[];
  seed: number;
  report?: Report;
}

/** The tagger of 0.1.0 cannot be trained further. Less gold than this would make a far worse model in its place. */
const LEAST_TO_REPLACE = 5000;

const TAGGER_KEPT: Message = {
  en: 'The starting model is from Kireme 0.1.0, so its parts of speech stay as they are. To learn the fields of words, train from the starter.',
  ja: '元のモデルは Kireme 0.1.0 のものなので、品詞の推定は変わりません。語の項目を学習するには、初期モデルから学習してください。',
};

const taggedWords = (sentences: readonly GoldSentence[]): number =>
  sentences.reduce((sum, { attributes = [] }) => sum + attributes.filter(({ pos }) => pos).length, 0);

const foreignTables = (sections: Sections): number =>
  hasRows(sections) ? rowsHeader(sections).tables.filter(({ kind }) => kind & TABLE_KIND.foreign).length : 0;

/**
 * @param file Has cuts and no fields.
 * @param parent What it knew of fields is trained further, and is kept where gold says nothing.
 */
export function learnFields(file: ModelFile, input: FieldsInput, parent?: ModelFile): ModelFile {
  const { train, analysed = [], lender, changed } = input;
  const { standard } = file.info;
  const dictionaries = dictionaryTables(
    [parent?.sections ?? {}, lender?.sections ?? {}],
    input.dictionary?.table,
  );
  // Fields hold for the words of their own standard only.
  const inherited: Sections = parent?.info.standard === standard ? parent.sections : {};
  let engine: Engine | undefined;
  const cut = (text: string, decided: string) => (engine ??= engineOf(file)).analyse(text, decided).gaps;
  const settings = { ...input, dictionaries, standard, cut };

  const tagged = hasTagger(inherited) ? taggedWords([...train, ...analysed]) : 0;
  const keepsTagger = hasTagger(inherited) && (!!changed || tagged < LEAST_TO_REPLACE);
  if (keepsTagger && tagged && !changed) input.report?.({ type: 'note', text: TAGGER_KEPT });
  const rows = keepsTagger
    ? { ...taggerSections(inherited), ...trainRows({}, { ...settings, train: [], analysed: [] }) }
    : trainRows(inherited, settings);
  // Units are predicted from tags, so they go with a tag set that gold has replaced.
  const units = foreignTables(rows) > foreignTables(inherited) ? {} : unitSections(inherited);
  const withRows = { ...file, sections: { ...file.sections, ...rows, ...units } };
  return { ...file, sections: { ...withRows.sections, ...trainUnits(withRows, input) } };
}
