import type { Split } from '../text/corpus.ts';
import type { Project } from './project.ts';

/** An item that somebody confirmed in the editor. */
export interface Confirmation {
  entry: number;
  annotator: number;
  sentence: number;
  /** Whether it decided a gap or a field that the person had not decided before. */
  adds: 0 | 1;
  /** Milliseconds since 1970. */
  at: number;
  /** Gaps that were asked, and how many of them had been suggested wrongly. */
  asked: number;
  corrected: number;
  /** The gaps of the whole sentence. */
  gaps: number;
  split: Split;
}

/** The confirmations that stand undone. Each undo and redo reverts the entry before it, so a chain of them alternates. */
export const undoneConfirmations = (project: Project): number[] =>
  project.column(
    `WITH RECURSIVE chain (first, last, depth) AS (
       SELECT e.id, u.id, 1 FROM log u CROSS JOIN log e ON e.id = u.reverts
       WHERE u.reverts IS NOT NULL AND e.action = 'confirm' AND e.step = 'do'
       UNION ALL SELECT first, u.id, depth + 1 FROM chain CROSS JOIN log u ON u.reverts = last)
     SELECT first FROM chain GROUP BY first HAVING max(depth) % 2 = 1`,
  );

/** The sentences that hold somebody's decisions, and are neither excluded nor withdrawn. */
export const sentencesWorkedOn = (project: Project): number[] =>
  project.column(
    `SELECT a.sentence_id FROM live_layers l CROSS JOIN annotations a ON a.layer_id = l.id
     CROSS JOIN live_sentences s ON s.id = a.sentence_id
     WHERE l.kind IN ('annotator', 'ruling') AND s.state != 'excluded'
       AND (a.gaps = '' OR trim(a.gaps, '?') != '' OR a.attributes IS NOT NULL)`,
  );

/** Oldest first, undone or not. */
export const confirmationsAfter = (project: Project, entry: number): Confirmation[] =>
  project.all(
    `SELECT e.id AS entry, e.annotator_id AS annotator, unixepoch(e.at, 'subsec') * 1000 AS at,
            coalesce(e.detail ->> 'asked', 0) AS asked, coalesce(e.detail ->> 'corrected', 0) AS corrected,
            length(s.text) - 1 AS gaps, s.split, s.id AS sentence,
            EXISTS (SELECT 1 FROM changes WHERE entry_id = e.id AND cell IN ('gaps', 'attributes')
                    AND length(replace(after, '?', '')) > length(replace(coalesce(before, ''), '?', ''))) AS adds
     FROM log e CROSS JOIN sentences s ON s.id = (SELECT sentence_id FROM changes WHERE entry_id = e.id)
     WHERE e.id > ? AND e.action = 'confirm' AND e.step = 'do' ORDER BY e.id`,
    entry,
  );
