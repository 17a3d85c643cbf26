export const LANGUAGES = ['en', 'ja'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Words for a user, in both languages. It is plain data, so it crosses threads, processes and HTTP. */
export type Message = Record<Language, string>;

/** A failure that the user can act on. Its text names the cause and the way out. */
export class KiremeError extends Error {
  override readonly name = 'KiremeError';

  /** @param code Set only where a caller reacts to this failure in particular. */
  constructor(
    readonly text: Message,
    readonly code?: string,
  ) {
    super(text.en);
  }
}

/** An error as plain data. */
export interface Failure {
  text: Message;
  code?: string;
}

const SYSTEM_CAUSES: Record<string, Message> = {
  ENOENT: {
    en: 'There is no such file or folder. Check the path.',
    ja: 'ファイルやフォルダーがありません。パスを確認してください。',
  },
  ENOTDIR: {
    en: 'Part of the path is not a folder. Check the path.',
    ja: 'パスの途中がフォルダーではありません。パスを確認してください。',
  },
  EISDIR: { en: 'This is a folder. Name a file.', ja: 'これはフォルダーです。ファイルを指定してください。' },
  EACCES: {
    en: 'Permission was denied. Choose another place.',
    ja: 'アクセス権がありません。別の場所を選んでください。',
  },
  ENOSPC: {
    en: 'The disk is full. Free some space and try again.',
    ja: 'ディスクがいっぱいです。空きを作ってからやり直してください。',
  },
};

/** Prefixes a message with the place it is about, such as a file and line. */
export function located(place: string, text: Message): Message {
  return { en: `${place}: ${text.en}`, ja: `${place}: ${text.ja}` };
}

export function toFailure(error: unknown): Failure {
  if (error instanceof KiremeError) return { text: error.text, code: error.code };
  const { code = '', path, message = String(error) } = (error ?? {}) as Partial<Record<string, string>>;
  const cause = SYSTEM_CAUSES[code];
  if (cause) return { text: path ? located(path, cause) : cause };
  return {
    text: { en: `Unexpected error: ${message}`, ja: `予期しないエラー: ${message}` },
    code: 'internal',
  };
}

export const fromFailure = ({ text, code }: Failure): KiremeError => new KiremeError(text, code);
