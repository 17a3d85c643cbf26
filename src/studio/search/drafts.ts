// What a fix of cuts and a retagging share: many hits, saved as one step.
import { markAssisted } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Change } from '../../project/cells.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import type { Sentence } from '../../project/sentences.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { type Gaps, unknownGaps } from '../../text/gaps.ts';
import type { WordWith } from '../../text/gold-fields.ts';
import type { GoldView, Verdict } from '../../text/gold.ts';
import type { Shortfall } from '../../text/gold-marks.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { visibleViews } from '../cache/visible.ts';
import type { Workspace } from '../cache/workspace.ts';
import { mayEdit } from '../claims.ts';
import { type SentenceView, sentenceView } from '../decisions.ts';
import { isAssisted } from '../edit/item.ts';

export interface Remark<Why> {
  /** Which of the fixes. */
  index: number;
  sentence: number;
  label: string | null;
  why: Why;
}

/**
 * `overlap`: an earlier fix of the same step decides one of its gaps the other way.
 * `first`: a sentence's first word would go on with a larger unit.
 */
export type Refusal = 'changed' | 'gone' | 'taken' | 'grapheme' | 'overlap' | 'first';

export interface Fixed {
  /** The log entry, for undoing it. Null if nothing changed. */
  entry: number | null;
  /** Hits whose gold is now as the fix has it, and those whose gold was so before. */
  fixed: number;
  already: number;
  /** Hits where the fix is saved as the person's vote, and is not gold. */
  voted: Remark<Shortfall>[];
  skipped: Remark<Refusal>[];
}

/** What one step decides of a sentence. */
export interface Draft {
  sentence: Sentence;
  view: SentenceView;
  /** What the person may see of it, which is less while they have blind work. */
  visible: GoldView;
  taken: boolean;
  inside: Set<number>;
  wanted: Gaps;
  words: WordAttributes[];
  /** What the person may see of those words' fields. */
  verdicts: WordWith<Verdict>[];
}

export function draftsFrom(workspace: Workspace, person: Actor): (sentence: Sentence) => Draft {
  const { project, gold, roster } = workspace;
  const { sentences, sealed } = gold.current();
  const heldBack = roster.hasBlindWork(person.id) && visibleViews(workspace, person);
  return (sentence) => {
    const { id, text } = sentence;
    const view = sentenceView(project, person, sentence, sentences.get(id) ?? sealed.get(id));
    return {
      sentence,
      view,
      visible: heldBack ? heldBack(id, view.own.length) : view,
      taken: !mayEdit(project, person, id),
      inside: new Set(graphemeGaps(text)),
      wanted: unknownGaps(text),
      words: [],
      verdicts: [],
    };
  };
}

/** Saves the drafts as one log entry. */
export function saveDrafts(
  project: Project,
  actor: Actor,
  drafts: Draft[],
  hits: number,
  changesOf: (draft: Draft) => Change[],
): number | null {
  const changes = drafts.map(changesOf);
  const entry = commit(project, actor, { action: 'bulk', changes: changes.flat(), detail: { hits } });
  drafts.forEach(({ sentence }, i) => {
    if (isAssisted(project, sentence))
      for (const { key } of changes[i]) markAssisted(project, sentence.id, +key!);
  });
  return entry;
}
