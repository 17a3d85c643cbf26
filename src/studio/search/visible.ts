import type { GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { overlay } from '../../text/gaps.ts';
import { decisionsByAnnotator } from '../../text/gold.ts';
import type { Desk } from '../desk.ts';

/** A sentence's gold by its id. Undefined where there is none to see. */
export type VisibleGold = (sentence: number) => GoldSentence | undefined;

/**
 * Gold as one person may see it, with their own decisions on top, as in the editor. The concordance, precedent, tag
 * suggestions and consistency checks show gold only through this.
 */
export function visibleGold(desk: Desk, actor: Actor): VisibleGold {
  const { sentences } = desk.gold.current();
  return (id) => {
    const gold = sentences.get(id);
    if (!gold || gold.annotations.length === 1) return gold;
    const own = decisionsByAnnotator(gold.annotations).get(actor.id);
    return own === undefined ? gold : { ...gold, gaps: overlay(own, gold.gaps) };
  };
}
