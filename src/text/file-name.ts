import { KiremeError } from './message.ts';

/** What Windows forbids. It is refused on every system, as files travel. */
const UNFIT = /[\\/:*?"<>|\p{Cc}]/gu;

/** A name as part of a file name. */
export const inFileName = (name: string): string => name.replace(UNFIT, '_').slice(0, 60);

/** Fails for a name that would lead to another folder, or that some system could not store. */
export function checkFileName(name: string): void {
  if (!name.match(UNFIT)) return;
  throw new KiremeError({
    en: 'A file name cannot hold any of \\ / : * ? " < > |. Choose another name.',
    ja: 'ファイル名に \\ / : * ? " < > | は使えません。別の名前にしてください。',
  });
}
