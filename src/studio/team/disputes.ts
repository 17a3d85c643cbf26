import { gapsChange, rulingLayer } from '../../project/annotations.ts';
import { type Actor, type Annotator, listAnnotators } from '../../project/annotators.ts';
import { readCell } from '../../project/cells.ts';
import { commit } from '../../project/log.ts';
import {
  CUT,
  type Gaps,
  isComplete,
  JOINED,
  lengthOf,
  slicer,
  type Span,
  unknownGaps,
} from '../../text/gaps.ts';
import { goldView, STATUS } from '../../text/gold.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { KiremeError } from '../../text/message.ts';
import type { Workspace } from '../cache/workspace.ts';
import { guidelineExampleChange } from '../guidelines.ts';
import { noLongerDisputed, type Shared, sharedSentences } from './shared.ts';

/** A stretch between undisputed cuts that holds a gap on which people differ and the lead has not ruled. */
interface Dispute extends Span, Shared {
  text: string;
  /** Indexes into the sentence's gaps. */
  disputed: number[];
}

/** One string, wherever it is disputed. */
export interface DisputedString {
  text: string;
  cases: number;
}

export interface DisputeCase {
  sentence: number;
  /** Where the string starts in the sentence. */
  start: number;
  before: string;
  after: string;
  /** Each person's gaps within the string. */
  answers: { name: string; gaps: Gaps }[];
}

export interface DisputeDetail {
  text: string;
  /** Gaps within the string that are disputed somewhere. */
  disputed: number[];
  /** The ways in which people cut it, the commonest first. */
  ways: { gaps: Gaps; count: number; names: string[] }[];
  cases: DisputeCase[];
}

export interface Ruling {
  text: string;
  gaps: Gaps;
  cases: Pick<DisputeCase, 'sentence' | 'start'>[];
  /** Also adds it to the guidelines. */
  example?: boolean;
}

const CONTEXT = 13;

function disputesIn(shared: Shared): Dispute[] {
  const { gaps, text, annotations, sealed } = shared.sentence;
  const { status } = goldView(annotations, gaps.length, { sealed });
  const slice = slicer(text);
  const found: Dispute[] = [];
  let [start, disputed] = [0, [] as number[]];
  for (let i = 0; i <= gaps.length; i++) {
    if (status[i] === STATUS.disputed) disputed.push(i);
    else if (gaps[i] !== JOINED) {
      if (disputed.length)
        found.push({ ...shared, start, end: i + 1, disputed, text: slice({ start, end: i + 1 }) });
      [start, disputed] = [i + 1, []];
    }
  }
  return found;
}

const allDisputes = (workspace: Workspace, lead: Annotator): Dispute[] =>
  sharedSentences(workspace, lead).flatMap((shared) =>
    isComplete(shared.sentence.gaps) ? [] : disputesIn(shared),
  );

/** The disputed strings, those with most cases first. */
export function listDisputes(
  workspace: Workspace,
  lead: Annotator,
): { gaps: number; cases: number; strings: DisputedString[] } {
  const disputes = allDisputes(workspace, lead);
  const counts = new Map<string, number>();
  for (const { text } of disputes) counts.set(text, (counts.get(text) ?? 0) + 1);
  return {
    gaps: disputes.reduce((sum, { disputed }) => sum + disputed.length, 0),
    cases: disputes.length,
    strings: [...counts].map(([text, cases]) => ({ text, cases })).sort((a, b) => b.cases - a.cases),
  };
}

export function disputeOver(workspace: Workspace, lead: Annotator, text: string): DisputeDetail {
  const disputes = allDisputes(workspace, lead).filter((dispute) => dispute.text === text);
  const people = listAnnotators(workspace.project);
  const cases = disputes.map(({ sentence, decisions, start, end }): DisputeCase => {
    const slice = slicer(sentence.text);
    const answers = people.map(({ id, name }) => ({
      name,
      gaps: decisions.get(id)?.slice(start, end - 1) ?? '',
    }));
    return {
      sentence: sentence.id,
      start,
      before: slice({ start: Math.max(0, start - CONTEXT), end: start }),
      after: slice({ start: end, end: end + CONTEXT }),
      answers: answers.filter(({ gaps }) => gaps.includes(CUT) || gaps.includes(JOINED)),
    };
  });
  const ways = new Map<Gaps, DisputeDetail['ways'][number]>();
  for (const { name, gaps } of cases.flatMap(({ answers }) => answers)) {
    const way = ways.get(gaps) ?? { gaps, count: 0, names: [] };
    ways.set(gaps, way);
    way.count++;
    if (!way.names.includes(name)) way.names = [...way.names, name].sort();
  }
  return {
    text,
    disputed: [...new Set(disputes.flatMap(({ disputed, start }) => disputed.map((gap) => gap - start)))],
    ways: [...ways.values()].sort((a, b) => b.count - a.count),
    cases,
  };
}

/** Rules on those of the cases that are still disputed, as one log entry. Nobody's own layer changes. */
export function rule(
  workspace: Workspace,
  lead: Actor,
  { text, gaps, cases, example }: Ruling,
): { entry: number; settled: number } {
  const { project } = workspace;
  const wanted = new Set(cases.map(({ sentence, start }) => `${sentence} ${start}`));
  return project.write(() => {
    const disputes = allDisputes(workspace, lead).filter(
      (dispute) => dispute.text === text && wanted.has(`${dispute.sentence.id} ${dispute.start}`),
    );
    if (!disputes.length) throw noLongerDisputed();
    checkRuling(text, gaps);
    const layer = rulingLayer(project);
    const ruled = new Map<number, Gaps>();
    for (const { sentence, start, end } of disputes) {
      const before =
        ruled.get(sentence.id) ??
        readCell(project, { cell: 'gaps', sentence: sentence.id, key: String(layer) }) ??
        unknownGaps(sentence.text);
      ruled.set(sentence.id, before.slice(0, start) + gaps + before.slice(end - 1));
    }
    const changes = [...ruled].map(([id, all]) => gapsChange(id, layer, all));
    if (example) changes.push(guidelineExampleChange(project, { text, gaps }));
    return { entry: commit(project, lead, { action: 'rule', changes })!, settled: disputes.length };
  });
}

function checkRuling(text: string, gaps: Gaps): void {
  if (
    gaps.length === lengthOf(text) - 1 &&
    isComplete(gaps) &&
    graphemeGaps(text).every((i) => gaps[i] !== CUT)
  )
    return;
  throw new KiremeError({
    en: 'A ruling decides every gap of the string, and cuts inside no character.',
    ja: '裁定では文字列のすべての文字間を決めてください。1 つの文字の途中では区切れません。',
  });
}
