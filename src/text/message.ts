export const LANGUAGES = ['en', 'ja'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Words for a user, in both languages. It is plain data, so it crosses threads, processes and HTTP. */
export interface Message extends Record<Language, string> {
  /** What the command line prints instead of `en`. It names options, where `en` and `ja` name controls on screen. */
  cli?: string;
}

export const forCommandLine = ({ en, cli = en }: Message): string => cli;

/** Builds a message out of others, in each of its forms. `say` gives a part in the form being built. */
export function composed(spell: (say: (part: Message) => string, language: Language) => string): Message {
  const [en, ja] = LANGUAGES.map((language) => spell((part) => part[language], language));
  const cli = spell(forCommandLine, 'en');
  return cli === en ? { en, ja } : { en, ja, cli };
}

/** Puts messages end to end. A string, such as a path or a user's text, stands as it is in every form. */
export const joined = (...parts: (Message | string)[]): Message =>
  composed((say) => parts.map((part) => (typeof part === 'string' ? part : say(part))).join(''));

/** A failure that the user can act on. Its text names the cause and the way out. */
export class KiremeError extends Error {
  override readonly name = 'KiremeError';

  /** @param code Set only where a caller reacts to this failure in particular. */
  constructor(
    readonly text: Message,
    readonly code?: string,
  ) {
    super(forCommandLine(text));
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
  EPERM: {
    en: 'Permission was denied, or another program has the file open. Close it, or choose another place.',
    ja: 'アクセス権がないか、ほかのプログラムがファイルを開いています。閉じるか、別の場所を選んでください。',
  },
  EBUSY: {
    en: 'This is in use. Close the program that has it open, or choose another place.',
    ja: '使用中です。開いているプログラムを閉じるか、別の場所を選んでください。',
  },
  EROFS: {
    en: 'The disk is read-only. Choose another place.',
    ja: 'ディスクが読み取り専用です。別の場所を選んでください。',
  },
  EEXIST: {
    en: 'A file of this name is in the way. Choose another name.',
    ja: '同じ名前のファイルがすでにあります。別の名前にしてください。',
  },
  ENAMETOOLONG: {
    en: 'The name is too long. Choose a shorter one.',
    ja: '名前が長すぎます。短い名前にしてください。',
  },
  ENOSPC: {
    en: 'The disk is full. Free some space and try again.',
    ja: 'ディスクがいっぱいです。空きを作ってからやり直してください。',
  },
};

/** By SQLite's primary result code. What fails for one of these is rolled back, and may pass when it is tried again. */
const STORAGE_CAUSES: Record<string, Message> = {
  SQLITE_FULL: SYSTEM_CAUSES.ENOSPC,
  SQLITE_BUSY: {
    en: 'The project is locked by another program. Close that program and try again.',
    ja: 'プロジェクトはほかのプログラムがロックしています。そのプログラムを閉じてからやり直してください。',
  },
  SQLITE_READONLY: {
    en: 'The project is read-only, or was moved while it was open. Open it again from a place where you can write.',
    ja: 'プロジェクトが読み取り専用か、開いている間に移動されました。書き込める場所から開き直してください。',
  },
  SQLITE_CANTOPEN: {
    en: 'The file cannot be opened. Check its folder and your permissions.',
    ja: 'ファイルを開けません。フォルダーとアクセス権を確認してください。',
  },
  SQLITE_IOERR: {
    en: 'The disk could not be read or written. Check that it is connected and not full, and try again.',
    ja: 'ディスクを読み書きできません。接続と空き容量を確認してから、やり直してください。',
  },
  SQLITE_CORRUPT: {
    en: 'The project file is damaged. Restore a backup from the first screen.',
    ja: 'プロジェクトファイルが壊れています。最初の画面で、バックアップから復元してください。',
    cli: 'The project file is damaged. Restore a backup with "kireme restore".',
  },
};

/** Prefixes a message with the place it is about, such as a file and line. */
export const located = (place: string, text: Message): Message => joined(place, ': ', text);

export function toFailure(error: unknown): Failure {
  if (error instanceof KiremeError) return { text: error.text, code: error.code };
  const { code = '', path, message = String(error) } = (error ?? {}) as Partial<Record<string, string>>;
  const storage = STORAGE_CAUSES[String(code).split('_', 2).join('_')];
  if (storage) return { text: storage, code: 'unavailable' };
  const cause = SYSTEM_CAUSES[code];
  if (cause) return { text: path ? located(path, cause) : cause };
  return {
    text: { en: `Unexpected error: ${message}`, ja: `予期しないエラー: ${message}` },
    code: 'internal',
  };
}

export const fromFailure = ({ text, code }: Failure): KiremeError => new KiremeError(text, code);
