// Lists the files of a folder that may hold corpus text.
import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { A_PROJECT, isProjectFile } from '../../project-files.ts';
import { type Message, toFailure } from '../../text/message.ts';
import type { Problem } from '../types.ts';

export interface Listing {
  files: { path: string; name: string }[];
  skipped: Problem[];
  problems: Problem[];
  /** Folders with id lists. */
  ids: string[];
}

const HIDDEN: Message = { en: 'A hidden or system file.', ja: '隠しファイルかシステムのファイルです。' };
const ABOUT: Message = {
  en: 'It describes the corpus and is not part of it. Name the file itself to read it.',
  ja: 'コーパスの本文ではなく説明のファイルです。読み込むには、このファイルを直接指定してください。',
};
const ID_LIST: Message = { en: 'A list of ids.', ja: 'ID の一覧です。' };
const PROGRAM: Message = { en: 'A program or its settings.', ja: 'プログラムか、その設定ファイルです。' };
const COMPANION: Message = {
  en: 'It comes with the annotated corpus beside it and has no words marked. Name it directly to read it.',
  ja: '隣の注釈付きコーパスの付属物で、単語の切れ目を含みません。読み込むには直接指定してください。',
};
const SEEN: Message = {
  en: 'A link to a folder that is read already.',
  ja: 'すでに読み込むフォルダーへのリンクです。',
};

const SKIPPED: [RegExp, Message][] = [
  [/^(\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/i, HIDDEN],
  [
    /^(readme|licen[cs]e|copying|copyright|notice|changelog|contributing|authors|citation)([._-](ja|jp|en))?(\.(txt|md|rst|html|cff|pdf))?$/i,
    ABOUT,
  ],
  [/^(fileinfos|manifest\.json|changes\.tsv|stats\.xml|eval\.log)$/, ABOUT],
  [/\.id$|^document-names\.tsv$/, ID_LIST],
  [/\.(py|pl|perl|rb|sh|js|css|toml|ya?ml|lock)$|^(Makefile|requirements\.txt)$/, PROGRAM],
];
/** What lies beside `corpus1` in KNBC, and beside `knp` in KWDLC and its kin. */
const COMPANIONS = /^(corpus2|html|bin|org|docs?|disc|scripts|manual\.pdf)$/;

/** Sorts as people count, so that sentence 2 comes before sentence 10, and alike on every system. */
function inNaturalOrder(entries: Dirent[]): Dirent[] {
  const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));
  return entries
    .map((entry) => ({ entry, key: entry.name.replace(/\d+/g, (digits) => digits.padStart(20, '0')) }))
    .sort((a, b) => compare(a.key, b.key) || compare(a.entry.name, b.entry.name))
    .map(({ entry }) => entry);
}

export function listFolder(root: string): Listing {
  const listing: Listing = { files: [], skipped: [], problems: [], ids: [] };
  const seen = new Set<string>();

  function visit(folder: string, prefix: string): void {
    const real = realpathSync.native(folder);
    if (seen.has(real)) return void listing.skipped.push({ path: folder, text: SEEN });
    seen.add(real);
    const entries = inNaturalOrder(readdirSync(folder, { withFileTypes: true }));
    const isRelease = entries.some(
      (entry) => entry.name === 'corpus1' || (entry.name === 'knp' && !entry.isFile()),
    );
    if (entries.some(({ name }) => /^(train|dev|test)\.id$/.test(name))) listing.ids.push(folder);
    for (const entry of entries) {
      const path = folder.endsWith(sep) ? folder + entry.name : folder + sep + entry.name;
      try {
        const reason =
          isRelease && COMPANIONS.test(entry.name)
            ? COMPANION
            : SKIPPED.find(([pattern]) => pattern.test(entry.name))?.[1];
        const isFolder = reason !== HIDDEN && (entry.isSymbolicLink() ? statSync(path) : entry).isDirectory();
        if (reason && (!isFolder || reason === COMPANION)) listing.skipped.push({ path, text: reason });
        else if (isFolder) visit(path, `${prefix}${entry.name}/`);
        else if (isProjectFile(path)) listing.skipped.push({ path, text: A_PROJECT });
        else listing.files.push({ path, name: prefix + entry.name });
      } catch (error) {
        listing.problems.push(problemOf(path, error));
      }
    }
  }

  visit(root, '');
  return listing;
}

/** A failure of the file system as a problem, which names the path itself. */
export function problemOf(path: string, error: unknown): Problem {
  const { code, message } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return { path, text: toFailure({ code, message }).text };
}
