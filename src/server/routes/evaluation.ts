import { z } from 'zod';
import { commit } from '../../project/log.ts';
import { settingChange } from '../../project/settings.ts';
import { writeReport } from '../../studio/evaluation/report.ts';
import { listSystems } from '../../studio/evaluation/systems.ts';
import type { JobState } from '../../studio/session/runner.ts';
import { overviewOf } from '../../studio/overview/overview.ts';
import { projectName } from '../../studio/overview/summary.ts';
import { SPLITS } from '../../text/corpus.ts';
import { KiremeError, LANGUAGES } from '../../text/message.ts';
import { destinationAt, id, modelSource, nothing, place } from '../fields.ts';
import { route } from '../route.ts';
import { jobRoute } from './jobs.ts';
import { runSettings } from './models.ts';

const isEvaluation = (job: JobState): job is JobState<'evaluate' | 'crossValidate'> =>
  job.task === 'evaluate' || job.task === 'crossValidate';

export const evaluationRoutes = {
  overview: route('lead', nothing, ({ session, actor }) => overviewOf(session, actor, session.devScores())),
  'overview/finish': route('lead', nothing, ({ session, actor }) =>
    session.search.ask('finishOf', actor, null),
  ),
  'overview/target': route(
    'lead',
    z.object({ f1: z.number().min(1).max(100).nullable() }),
    ({ project, actor }, { f1 }) => {
      commit(project, actor, { action: 'setting', changes: [settingChange('targetF1', f1)] });
    },
  ),
  'overview/forecast': jobRoute('forecast', nothing),

  'evaluate/systems': route('lead', nothing, ({ project }) => listSystems(project)),
  'evaluate/start': jobRoute(
    'evaluate',
    z.object({ split: z.enum(SPLITS), model: modelSource.optional(), against: modelSource.optional() }),
  ),
  'evaluate/folds': jobRoute(
    'crossValidate',
    runSettings
      .pick({ preset: true, from: true, dictionaries: true })
      .extend({ folds: z.int().min(2).max(20) }),
  ),
  /** Writes what a finished job found, so that the report is of the very scores on screen. */
  'evaluate/report': route(
    'lead',
    place.extend({ job: id, language: z.enum(LANGUAGES) }),
    ({ session, project }, input) => {
      const evaluation = session.jobs
        .list()
        .filter(isEvaluation)
        .find((job) => job.id === input.job)?.result;
      if (!evaluation) {
        throw new KiremeError({
          en: 'These scores are no longer at hand. Score again, then save the report.',
          ja: 'この評価結果はもう残っていません。評価し直してから、レポートを保存してください。',
        });
      }
      const destination = destinationAt(input, '.html');
      writeReport(destination, projectName(project.path), evaluation, input.language);
      return { path: destination.out };
    },
  ),
};
