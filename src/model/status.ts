import { KiremeError, type Message } from '../text/message.ts';

/** As in assembly/base/status.ts. */
export const Status = {
  NotAModel: -1,
  Truncated: -2,
  Damaged: -3,
  Newer: -4,
  LanguageModel: -5,
  NeedsHost: -6,
  NoTags: -7,
  TooLarge: -9,
} as const;

const OF_THE_FILE: Record<number, Message | undefined> = {
  [Status.NotAModel]: {
    en: 'This is not a Kireme model. Choose a .kmodel file.',
    ja: 'Kireme のモデルではありません。.kmodel ファイルを指定してください。',
  },
  [Status.Truncated]: {
    en: 'The model file is truncated. Copy or download it again.',
    ja: 'モデルファイルが途中で切れています。コピーやダウンロードをやり直してください。',
  },
  [Status.Damaged]: {
    en: 'The model file is damaged. Copy it again, or train a new model.',
    ja: 'モデルファイルが壊れています。コピーし直すか、学習し直してください。',
  },
  [Status.Newer]: {
    en: 'This model was made by a newer Kireme. Update Kireme to use it.',
    ja: 'このモデルは新しい版の Kireme で作られています。Kireme を更新してください。',
  },
  [Status.LanguageModel]: {
    en: 'This is a language model, which cannot segment. Train the lstm preset with it as "Language model".',
    ja: 'これは言語モデルのため、単語分割には使えません。プリセット lstm の「言語モデル」に指定して学習してください。',
    cli: 'This is a language model, which cannot segment. Train a model from it: kireme train --preset lstm --language-model.',
  },
};

const OF_THE_CALL: Record<number, Message | undefined> = {
  [Status.NoTags]: {
    en: 'This model predicts no parts of speech or other fields. Train it on gold that has them.',
    ja: 'このモデルは品詞や読みを推定しません。それらの付いた正解で学習してください。',
  },
  [Status.TooLarge]: {
    en: 'The text is too long to analyse at once. Break it into parts of under 10 million characters.',
    ja: 'テキストが長すぎて一度に解析できません。1,000 万文字未満に分けてください。',
  },
};

export function errorOf(status: number): Error {
  const text = OF_THE_FILE[status] ?? OF_THE_CALL[status];
  if (!text) return new Error(`The engine refused a call with the status ${status}.`);
  return new KiremeError(text, status in OF_THE_FILE ? 'model-file' : undefined);
}

/** What a routine returned, unless that is the status of a failure. */
export function checked(result: number): number {
  if (result < 0) throw errorOf(result);
  return result;
}
