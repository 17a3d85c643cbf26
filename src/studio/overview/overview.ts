import type { GoldSentence } from '../../project/annotations.ts';
import { type Annotator, listAnnotators } from '../../project/annotators.ts';
import { listImports } from '../../project/imports.ts';
import { type Flag, listFlags } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import { countSentencesOfSource, getSentence } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import type { Gaps } from '../../text/gaps.ts';
import { decisionsByAnnotator } from '../../text/gold.ts';
import type { Workspace } from '../cache/workspace.ts';
import { addTo, emptyTally, type Tally } from '../cache/gold-cache.ts';
import { completeGold } from '../models/score.ts';
import { maySee } from '../../project/blind.ts';
import { type DevScore, type DevScores, scoreIn, storedScores } from '../models/dev-scores.ts';
import { listRuns, type Run } from '../models/runs.ts';
import { confirmationsOf, effortOf, type Pace, paceOf } from './activity.ts';
import { currentForecast, type Forecast, type Shortage, shortageOf } from './forecast.ts';

export interface Overview {
  sources: (Tally & { id: number; label: string; sentences: number })[];
  annotators: (Tally & { id: number; name: string; pace: Pace })[];
  pace: Pace;
  effort: ReturnType<typeof effortOf>;
  flags: { count: number; first: (Flag & { text: string })[] };
  /** Of the model in use. This, the starter's and the runs' are all on the same dev sentences. */
  devF1: number | null;
  dev: DevScore | null;
  starterDev: DevScore | null;
  /** The project's own runs whose models are kept, and an imported model that is in use, oldest first. */
  runs: {
    id: number;
    kind: Run['kind'];
    at: string;
    gaps: number;
    f1: number;
    seen: number;
    heldBack: boolean;
  }[];
  forecast: Forecast | null;
  /** Why none can be measured yet. */
  noForecast: Shortage | null;
}

const FLAGS_LISTED = 100;

function count(tallies: Map<number, Tally>, key: number, gaps: Gaps): void {
  if (!tallies.has(key)) tallies.set(key, emptyTally());
  addTo(tallies.get(key)!, gaps);
}

function progressOf(
  project: Project,
  gold: GoldSentence[],
  sealed: GoldSentence[],
): Pick<Overview, 'sources' | 'annotators'> {
  const [bySource, byPerson] = [new Map<number, Tally>(), new Map<number, Tally>()];
  for (const { source, gaps } of gold) count(bySource, source, gaps);
  for (const { annotations } of [...gold, ...sealed]) {
    for (const [person, decided] of decisionsByAnnotator(annotations)) count(byPerson, person, decided);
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

/** What a lead wants to know, beyond the project's summary. One who shares in blind work sees no more of it here. */
export function overviewOf(
  { project, gold: cache }: Workspace,
  lead: Annotator,
  scores: DevScores = storedScores(project),
): Overview {
  return project.read(() => {
    const { sentences, sealed, tallies } = cache.current();
    const gold = [...sentences.values()];
    const confirmations = confirmationsOf(project);
    const flags = listFlags(project).filter((flag) => maySee(project, lead, flag));
    const active = getSetting(project, 'activeRun');
    const dev = scoreIn(project, scores, active);
    return {
      ...progressOf(project, gold, [...sealed.values()]),
      pace: paceOf(confirmations),
      effort: effortOf(confirmations),
      flags: {
        count: flags.length,
        first: flags
          .slice(0, FLAGS_LISTED)
          .map((flag) => ({ ...flag, text: getSentence(project, flag.sentence).text })),
      },
      devF1: dev?.f1 ?? null,
      dev,
      starterDev: scoreIn(project, scores, null),
      runs: listRuns(project)
        .flatMap(({ id, kind, startedAt: at, record }) => {
          const score = kind === 'imported' && id !== active ? null : scoreIn(project, scores, id);
          const heldBack = !!record.heldBack && id !== active;
          return score
            ? { id, kind, at, gaps: record.data.gaps, f1: score.f1, seen: score.seen, heldBack }
            : [];
        })
        .reverse(),
      forecast: currentForecast(project, tallies.train.gaps),
      noForecast: shortageOf(tallies.train.gaps, completeGold(gold, 'dev')),
    };
  });
}
