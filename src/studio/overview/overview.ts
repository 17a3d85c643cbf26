import type { GoldSentence } from '../../project/annotations.ts';
import { listAnnotators } from '../../project/annotators.ts';
import { listImports } from '../../project/imports.ts';
import { type Flag, listFlags } from '../../project/marks.ts';
import { countSentencesOfSource } from '../../project/progress.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import { countDecided, isComplete } from '../../text/gaps.ts';
import { decisionsByAnnotator } from '../../text/gold.ts';
import type { Message } from '../../text/message.ts';
import type { Desk } from '../desk/desk.ts';
import type { Tally } from '../desk/gold-cache.ts';
import { completeGold } from '../evaluation/score-model.ts';
import { activeRun, listRuns, type Run } from '../training/runs.ts';
import { confirmationsOf, effortOf, type Pace, paceOf } from './activity.ts';
import { currentForecast, type Forecast, isEnough, TOO_LITTLE } from './forecast.ts';

export interface Overview {
  sources: (Tally & { id: number; label: string; sentences: number })[];
  annotators: (Tally & { id: number; name: string; pace: Pace })[];
  pace: Pace;
  effort: ReturnType<typeof effortOf>;
  flags: { count: number; first: (Flag & { text: string })[] };
  /** Of the model in use, when it was made. */
  devF1: number | null;
  /** The project's own runs, oldest first, each scored on dev as it then was. */
  runs: { id: number; kind: Run['kind']; at: string; gaps: number; f1: number }[];
  forecast: Forecast | null;
  /** Why none can be measured yet. */
  noForecast: Message | null;
}

const FLAGS_LISTED = 100;

const emptyTally = (): Tally => ({ complete: 0, partial: 0, gaps: 0 });

function addTo(tallies: Map<number, Tally>, key: number, gaps: string): void {
  if (!tallies.has(key)) tallies.set(key, emptyTally());
  const tally = tallies.get(key)!;
  const complete = isComplete(gaps);
  const decided = complete ? gaps.length : countDecided(gaps);
  if (complete || decided) tally[complete ? 'complete' : 'partial']++;
  tally.gaps += decided;
}

function progressOf(project: Project, gold: GoldSentence[]): Pick<Overview, 'sources' | 'annotators'> {
  const [bySource, byPerson] = [new Map<number, Tally>(), new Map<number, Tally>()];
  for (const { source, gaps, annotations } of gold) {
    addTo(bySource, source, gaps);
    for (const [person, decided] of decisionsByAnnotator(annotations)) addTo(byPerson, person, decided);
  }
  const confirmations = confirmationsOf(project);
  return {
    sources: listImports(project)
      .filter(({ state }) => state === 'published')
      .map(({ id, label }) => ({
        id,
        label,
        sentences: countSentencesOfSource(project, id),
        ...(bySource.get(id) ?? emptyTally()),
      }))
      .filter(({ sentences }) => sentences),
    annotators: listAnnotators(project).map(({ id, name }) => ({
      id,
      name,
      ...(byPerson.get(id) ?? emptyTally()),
      pace: paceOf(confirmations.filter(({ annotator }) => annotator === id)),
    })),
  };
}

/** What a lead wants to know, beyond the project's summary. */
export function overviewOf({ project, gold: cache }: Desk): Overview {
  return project.read(() => {
    const { sentences, tallies } = cache.current();
    const gold = [...sentences.values()];
    const confirmations = confirmationsOf(project);
    const flags = listFlags(project);
    return {
      ...progressOf(project, gold),
      pace: paceOf(confirmations),
      effort: effortOf(confirmations),
      flags: {
        count: flags.length,
        first: flags
          .slice(0, FLAGS_LISTED)
          .map((flag) => ({ ...flag, text: getSentence(project, flag.sentence).text })),
      },
      devF1: activeRun(project)?.record.dev?.f1 ?? null,
      runs: listRuns(project)
        .flatMap(({ id, kind, state, startedAt, record: { data, dev } }) =>
          dev && state === 'done' && kind !== 'imported'
            ? { id, kind, at: startedAt, gaps: data.gaps, f1: dev.f1 }
            : [],
        )
        .reverse(),
      forecast: currentForecast(project, tallies.train.gaps),
      noForecast: isEnough(tallies.train.gaps, completeGold(gold, 'dev')) ? null : TOO_LITTLE,
    };
  });
}
