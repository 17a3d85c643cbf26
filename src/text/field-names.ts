import type { FieldName } from './corpus.ts';
import type { Message } from './message.ts';
import type { Measure } from './score-fields.ts';

/** What users call each field. */
export const FIELD_LABELS: Record<FieldName, Message> = {
  pos: { en: 'Part of speech', ja: '品詞' },
  reading: { en: 'Reading', ja: '読み' },
  lemma: { en: 'Lemma', ja: '原形' },
  conjugationType: { en: 'Conjugation type', ja: '活用型' },
  conjugationForm: { en: 'Conjugation form', ja: '活用形' },
  lemmaReading: { en: 'Reading of the lemma', ja: '語彙素読み' },
  pronunciation: { en: 'Pronunciation', ja: '発音形' },
  origin: { en: 'Word origin', ja: '語種' },
  upos: { en: 'UPOS', ja: 'UPOS' },
  basePhrase: { en: 'Base phrase', ja: '基本句' },
  bunsetsu: { en: 'Bunsetsu', ja: '文節' },
  longUnit: { en: 'Long unit', ja: '長単位' },
  longUnitPos: { en: 'Part of speech of the long unit', ja: '長単位の品詞' },
};

export const MEASURE_LABELS: Record<Measure, Message> = {
  all: { en: 'All fields', ja: '全項目' },
  ...FIELD_LABELS,
};
