import type { Message } from '../text/message.ts';
import { type CellName, readCell } from './cells.ts';
import type { Project } from './project.ts';

/** What is wrong with the file's pages, its references, or its annotations beside the log. */
export function* faultsOf(project: Project): Generator<Message> {
  for (const fault of project.column<string>('PRAGMA integrity_check(20)')) {
    if (fault !== 'ok')
      yield { en: `The database is damaged: ${fault}`, ja: `データベースが壊れています: ${fault}` };
  }
  for (const table of new Set(project.column<string>('PRAGMA foreign_key_check'))) {
    yield {
      en: `Rows of "${table}" refer to rows that are gone.`,
      ja: `「${table}」の行が、存在しない行を参照しています。`,
    };
  }
  // length() stops at a NUL, so those texts are passed over.
  const misfits = project.value<number>(
    `SELECT count(*) FROM annotations a JOIN sentences s ON s.id = a.sentence_id
     WHERE (length(a.gaps) != length(s.text) - 1 AND NOT instr(CAST(s.text AS BLOB), x'00')) OR trim(a.gaps, '|-?') != ''`,
  );
  if (misfits)
    yield {
      en: `${misfits} annotations do not fit their sentences.`,
      ja: `${misfits} 件の注釈が文と合っていません。`,
    };
  const latest = project.all<{ cell: CellName; sentence: number; key: string; after: string | null }>(
    `SELECT max(id), cell, sentence_id AS sentence, key, after FROM changes
     WHERE cell IN ('gaps', 'attributes', 'state', 'flag', 'import') GROUP BY sentence_id, cell, key`,
  );
  const lost = latest.filter((change) => readCell(project, change) !== change.after).length;
  if (lost)
    yield {
      en: `${lost} values differ from what the log last recorded.`,
      ja: `${lost} 件の値が、履歴の最後の記録と異なります。`,
    };
}
