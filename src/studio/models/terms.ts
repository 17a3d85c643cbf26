// A recipe in words. The renderer shows the same sentences as the command line.
import type { DataSource, Recipe } from '../../model/recipe-types.ts';
import type { Message } from '../../text/message.ts';

const ROLES: Record<DataSource['role'], Message> = {
  gold: { en: 'annotated corpus', ja: '注釈付きコーパス' },
  analyser: { en: "an analyser's output", ja: '解析器の出力' },
  text: { en: 'raw text', ja: '生テキスト' },
  dictionary: { en: 'dictionary', ja: '辞書' },
};

const NO_TERMS: Message = { en: 'its terms are not recorded', ja: '利用条件は記録されていません' };

const INCOMPLETE: Message = {
  en: 'It descends from a file that did not record its data, so there may be more.',
  ja: 'データの記録がないファイルを元にしているため、ほかにもデータが含まれている可能性があります。',
};

/** Such as "KWDLC (annotated corpus, by Kyoto University): For research, with no formal licence". */
function sourceLine({ name, role, terms, by, project, through }: DataSource): Message {
  const en = [
    ROLES[role].en,
    by && `by ${by}`,
    project && `of the project ${project}`,
    through && `through the teacher ${through}`,
  ];
  const ja = [
    ROLES[role].ja,
    by && `作成: ${by}`,
    project && `プロジェクト「${project}」`,
    through && `教師「${through}」経由`,
  ];
  return {
    en: `${name} (${en.filter(Boolean).join(', ')}): ${terms ?? NO_TERMS.en}`,
    ja: `${name}（${ja.filter(Boolean).join('、')}）: ${terms ?? NO_TERMS.ja}`,
  };
}

/** A line for each source, and a last one if there may be others. */
export const termsOf = ({ sources, complete }: Recipe): Message[] => [
  ...sources.map(sourceLine),
  ...(complete ? [] : [INCOMPLETE]),
];
