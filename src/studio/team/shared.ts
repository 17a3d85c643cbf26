import type { AnnotatedSentence } from '../../project/annotations.ts';
import type { Annotator } from '../../project/annotators.ts';
import { hides } from '../../project/blind.ts';
import type { Gaps } from '../../text/gaps.ts';
import { decisionsByAnnotator } from '../../text/gold.ts';
import { KiremeError } from '../../text/message.ts';
import type { Workspace } from '../cache/workspace.ts';

/** A sentence with what each of several people decided. */
export interface Shared {
  sentence: AnnotatedSentence;
  decisions: Map<number, Gaps>;
}

/** In order of id. A lead who shares in the blind work sees no more of it here than in the editor. */
export function sharedSentences({ project, gold, roster }: Workspace, lead: Annotator): Shared[] {
  return project.read(() => {
    const { sentences, sealed } = gold.current();
    const duties = roster.current();
    const blind = [...sealed.values()].filter(({ id }) => !hides(duties.get(id)!, lead));
    const shared: Shared[] = [];
    for (const sentence of [...sentences.values(), ...blind]) {
      if (sentence.annotations.length < 2) continue;
      const decisions = decisionsByAnnotator(sentence.annotations);
      if (decisions.size > 1) shared.push({ sentence, decisions });
    }
    return shared.sort((a, b) => a.sentence.id - b.sentence.id);
  });
}

export const noLongerDisputed = () =>
  new KiremeError(
    { en: 'These cases are no longer disputed.', ja: 'これらの箇所の不一致は、すでに解消されています。' },
    'conflict',
  );
