import { type Annotation, gapsChange, markAssisted, rulingLayer } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Change } from '../../project/cells.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { findSentence, labelOf, type Sentence } from '../../project/sentences.ts';
import { countDecided, CUT, type Gaps, mapGaps, overlay, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import { goldOf } from '../../text/gold.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import type { Workspace } from '../cache/workspace.ts';
import { isAssisted } from '../edit/item.ts';
import { mayEdit } from '../claims.ts';
import { type VisibleGold, visibleGold } from '../cache/visible.ts';

/** New decisions on an excerpt. */
export interface Fix {
  sentence: number;
  /** The sentence's gap that the first mark of `decided` and `fixed` stands for. */
  from: number;
  /** The gold that the person saw. */
  decided: Gaps;
  /** Unknown wherever the gap is to be left alone. */
  fixed: Gaps;
}

export interface Skipped {
  /** Which of the fixes. */
  index: number;
  sentence: number;
  label: string | null;
  /** `overlap`: an earlier fix of the same step decides one of its gaps the other way. */
  why: 'changed' | 'gone' | 'taken' | 'grapheme' | 'overlap';
}

export interface Fixed {
  /** The log entry, for undoing it. Null if nothing changed. */
  entry: number | null;
  fixed: number;
  skipped: Skipped[];
}

interface Draft {
  sentence: Sentence;
  annotations: Annotation[];
  decided: Gaps;
  taken: boolean;
  inside: Set<number>;
  wanted: string[];
}

function objectionTo(fix: Fix, { decided, taken, inside, wanted }: Draft): Skipped['why'] | null {
  if (taken) return 'taken';
  if (fix.from + fix.fixed.length > decided.length) return 'changed';
  for (const [i, mark] of [...fix.fixed].entries()) {
    const gap = fix.from + i;
    if (mark === UNKNOWN) continue;
    if (decided[gap] !== fix.decided[i] && decided[gap] !== mark) return 'changed';
    if (mark === CUT && inside.has(gap) && decided[gap] !== CUT) return 'grapheme';
    if (wanted[gap] !== UNKNOWN && wanted[gap] !== mark) return 'overlap';
  }
  return null;
}

function changesOf(project: Project, actor: Actor, { sentence, annotations, wanted }: Draft): Change[] {
  const gaps = wanted.join('');
  const over = (layer: number, marks: Gaps) => {
    const under = annotations.find((annotation) => annotation.layer === layer);
    return under ? overlay(marks, under.gaps) : marks;
  };
  const changes = [gapsChange(sentence.id, actor.layer, over(actor.layer, gaps))];
  if (actor.role !== 'lead') return changes;
  // Against another annotator, the lead's own vote would only make a dispute. There the fix is a ruling.
  const gold = goldOf([...annotations, { kind: 'annotator', annotator: actor.id, gaps }], false) ?? gaps;
  const ruled = mapGaps(gaps, (gap, i) => (gap === gold[i] ? UNKNOWN : gap));
  if (ruled === unknownGaps(sentence.text)) return changes;
  const ruling = rulingLayer(project);
  return [...changes, gapsChange(sentence.id, ruling, over(ruling, ruled))];
}

function draftFor(project: Project, actor: Actor, gold: VisibleGold, sentence: Sentence): Draft {
  const unknown = unknownGaps(sentence.text);
  const { gaps: decided = unknown, annotations = [] } = gold(sentence.id) ?? {};
  const taken = !mayEdit(project, actor, sentence.id);
  return {
    sentence,
    decided,
    annotations,
    taken,
    inside: new Set(graphemeGaps(sentence.text)),
    wanted: [...unknown],
  };
}

/** Applies fixes as one log entry. One whose gaps have changed since the person saw them is skipped whole. */
export function applyFixes(workspace: Workspace, actor: Actor, fixes: Fix[]): Fixed {
  const { project } = workspace;
  return project.write(() => {
    const gold = visibleGold(workspace, actor);
    const drafts = new Map<number, Draft>();
    const skipped: Skipped[] = [];
    fixes.forEach((fix, index) => {
      const sentence = findSentence(project, fix.sentence);
      const skip = (why: Skipped['why']) =>
        void skipped.push({ index, sentence: fix.sentence, label: sentence ? labelOf(sentence) : null, why });
      if (sentence?.state !== 'active') return skip('gone');
      const draft = drafts.get(sentence.id) ?? draftFor(project, actor, gold, sentence);
      const why = objectionTo(fix, draft);
      if (why) return skip(why);
      for (const [i, mark] of [...fix.fixed].entries())
        if (mark !== UNKNOWN) draft.wanted[fix.from + i] = mark;
      if (countDecided(fix.fixed)) drafts.set(sentence.id, draft);
    });
    const fixed = fixes.length - skipped.length;
    const changes = [...drafts.values()].flatMap((draft) => changesOf(project, actor, draft));
    const entry = commit(project, actor, { action: 'bulk', changes, detail: { hits: fixed } });
    for (const { sentence } of drafts.values())
      if (isAssisted(project, sentence)) markAssisted(project, sentence.id, actor.layer);
    return { entry, fixed, skipped };
  });
}
