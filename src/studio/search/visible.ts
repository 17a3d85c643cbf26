import type { GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { overlay } from '../../text/gaps.ts';
import { decisionsByAnnotator, goldOf } from '../../text/gold.ts';
import type { Workspace } from '../cache/workspace.ts';

/** A sentence's gold by its id. Undefined where there is none to see. */
export type VisibleGold = (sentence: number) => GoldSentence | undefined;

/**
 * Gold as one person may see it, with their own decisions on top, as in the editor. The concordance, precedent, tag
 * suggestions and consistency checks show gold only through this.
 */
export function visibleGold(workspace: Workspace, actor: Actor): VisibleGold {
  const { sentences } = workspace.gold.current();
  const sight = workspace.roster.sight(actor);
  return (id) => {
    const gold = sentences.get(id);
    if (!gold) return undefined;
    const seen = sight(gold);
    const whole = seen.length === gold.annotations.length;
    if (whole && seen.length === 1) return gold;
    const gaps = whole ? gold.gaps : goldOf(seen);
    if (gaps === null) return undefined;
    const own = decisionsByAnnotator(seen).get(actor.id) ?? gaps;
    return { ...gold, gaps: overlay(own, gaps), annotations: whole ? gold.annotations : seen };
  };
}
