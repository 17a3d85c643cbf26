import { basename } from 'node:path';
import type { Model } from '../../model/types.ts';
import { analyserOutput, listAnalysers } from '../../project/analysers.ts';
import { annotationsOf, type GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { type Gaps, isComplete, spansOf } from '../../text/gaps.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { wordsWith } from '../../text/score-fields.ts';
import { wordAttributes } from '../attributes.ts';
import { bytesOfRun, isModelName, namedModel } from '../models/bytes.ts';
import { standardMismatch } from '../standards.ts';
import { listRuns } from '../models/runs.ts';
import { cutsOf } from '../models/score.ts';

/** A gold sentence with what a system made of it, and the model that did, unless it was an analyser. */
export interface Attempt {
  sentence: GoldSentence;
  gaps: Gaps;
  model?: Model;
  /** Every word that the system made, with whatever fields it gave. */
  words(): WordAttributes[];
}

/** Something whose cuts can be scored. */
export interface System {
  name: Message;
  notes: Message[];
  /** Leaves out the sentences that an analyser has no output for. */
  attempt(sentences: GoldSentence[]): Attempt[];
}

const verbatim = (name: string): Message => ({ en: name, ja: name });

const runName = (run: number | null): Message =>
  run === null ? { en: 'Starter', ja: '初期モデル' } : { en: `Run ${run}`, ja: `学習 #${run}` };

export const attemptsOf = (model: Model, sentences: GoldSentence[]): Attempt[] =>
  cutsOf(model, sentences).map((gaps, i) => ({
    sentence: sentences[i],
    gaps,
    model,
    words: () => (model.fields.length ? model.tag(sentences[i].text, gaps) : spansOf(gaps)),
  }));

/** What the project holds to score, each under the reference that `loadSystem` takes. */
export function listSystems(project: Project): { reference: string; name: Message }[] {
  const runs = listRuns(project).filter(({ hasModel }) => hasModel);
  return [
    ...runs.map(({ id }) => ({ reference: `run:${id}`, name: runName(id) })),
    ...(bytesOfRun(project, null) ? [{ reference: 'starter', name: runName(null) }] : []),
    ...listAnalysers(project).map(({ id, label }) => ({ reference: `import:${id}`, name: verbatim(label) })),
  ];
}

/**
 * `reference` is `current`, `starter`, `run:N`, `import:N` or a model file. The project's dictionary is left out,
 * as it may hold words from test.
 */
export async function loadSystem(project: Project, reference: string): Promise<System> {
  const [, kind, number] = /^(run|import):(\d+)$/.exec(reference) ?? [];
  if (kind === 'import') return analyserSystem(project, Number(number));
  const run = kind ? Number(number) : reference === 'current' ? getSetting(project, 'activeRun') : null;
  const name = isModelName(reference) ? runName(run) : verbatim(basename(reference));
  const { model } = await namedModel(project, run ? `run:${run}` : reference);
  return {
    name,
    notes: standardMismatch(getSetting(project, 'standard'), model.info.standard, name),
    attempt: (sentences) => attemptsOf(model, sentences),
  };
}

function analyserSystem(project: Project, id: number): System {
  const analyser = listAnalysers(project).find((other) => other.id === id);
  if (!analyser) {
    throw new KiremeError({
      en: `Import ${id} is not an analyser's output. Import one as suggestions.`,
      ja: `取り込み ${id} は解析器の出力ではありません。解析器の出力を提案として取り込んでください。`,
      cli: `Import ${id} is not an analyser's output. Import one with --as suggestion; kireme runs lists them.`,
    });
  }
  return {
    name: verbatim(analyser.label),
    notes: [],
    attempt: (sentences) =>
      sentences.flatMap((sentence) => {
        const { gaps, layer } = analyserOutput(project, id, sentence.id) ?? {};
        if (gaps === undefined || !isComplete(gaps)) return [];
        const own = () => annotationsOf(project, sentence.id).filter((one) => one.layer === layer);
        const words = () => wordsWith(gaps, wordAttributes(project, { ...sentence, gaps }, own()));
        return { sentence, gaps, words };
      }),
  };
}
