import { annotatedFields } from '../../project/annotated.ts';
import { type Annotator, listAnnotators } from '../../project/annotators.ts';
import { CUT, type Gaps, isComplete, UNKNOWN } from '../../text/gaps.ts';
import { Scorer } from '../../text/score.ts';
import { kappaOf } from '../../text/statistics.ts';
import type { Workspace } from '../cache/workspace.ts';
import { listDisputes } from './disputes.ts';
import { compareFields, type FieldAgreements } from './field-agreement.ts';
import { listDisputedWords } from './field-disputes.ts';
import { sharedSentences } from './shared.ts';

export interface PairAgreement {
  a: string;
  b: string;
  /** Word F1 in percent, over the sentences that both finished. Null if there are none. */
  f1: number | null;
  /** Cohen's kappa over the gaps that both decided. Null where both gave every gap one and the same answer. */
  kappa: number | null;
  /** Sentences that both finished. */
  sentences: number;
  /** Gaps that both decided, and those of them that they decided alike. */
  gaps: number;
  agreed: number;
  /** For each annotated field that both gave. Absent in a project that annotates only cuts. */
  fields?: FieldAgreements;
}

export interface Agreement {
  pairs: PairAgreement[];
  /** Sentences on which two or more people have decided something. */
  sentences: number;
  /** Gaps that await a ruling. */
  disputedGaps: number;
  /** Words with a field that awaits one. */
  disputedWords: number;
}

/** Compares people's own decisions, which rulings never change. */
export function agreementOf(workspace: Workspace, lead: Annotator): Agreement {
  const shared = sharedSentences(workspace, lead);
  const { project } = workspace;
  const [people, fields] = [listAnnotators(project), annotatedFields(project)];
  const pairs = people.flatMap((a, i) =>
    people.slice(i + 1).map((b) => {
      const both = shared.filter(({ decisions }) => decisions.has(a.id) && decisions.has(b.id));
      return {
        a: a.name,
        b: b.name,
        ...compare(both.map(({ decisions }) => [decisions.get(a.id)!, decisions.get(b.id)!])),
        ...(fields.length > 0 && {
          fields: project.read(() => compareFields(project, both, [a.id, b.id], fields)),
        }),
      };
    }),
  );
  return {
    pairs: pairs.filter(
      ({ gaps, sentences, fields = {} }) => gaps || sentences || Object.keys(fields).length,
    ),
    sentences: shared.length,
    disputedGaps: listDisputes(workspace, lead).gaps,
    disputedWords: listDisputedWords(workspace, lead).total,
  };
}

function compare(answers: [Gaps, Gaps][]): Omit<PairAgreement, 'a' | 'b'> {
  const scorer = new Scorer();
  let [gaps, agreed, cutsOfA, cutsOfB] = [0, 0, 0, 0];
  for (const [a, b] of answers) {
    if (isComplete(a) && isComplete(b)) scorer.add(a, b);
    for (let i = 0; i < a.length; i++) {
      if (a[i] === UNKNOWN || b[i] === UNKNOWN) continue;
      gaps++;
      if (a[i] === b[i]) agreed++;
      if (a[i] === CUT) cutsOfA++;
      if (b[i] === CUT) cutsOfB++;
    }
  }
  const score = scorer.score();
  return {
    f1: score?.f1 ?? null,
    kappa: kappaOf(agreed, gaps, [
      [cutsOfA, cutsOfB],
      [gaps - cutsOfA, gaps - cutsOfB],
    ]),
    sentences: score?.sentences ?? 0,
    gaps,
    agreed,
  };
}
