import type { z } from 'zod';
import { auditRoutes } from './routes/audit.ts';
import { corpusRoutes } from './routes/corpus.ts';
import { dictionaryRoutes } from './routes/dictionary.ts';
import { editingRoutes } from './routes/editing.ts';
import { evaluationRoutes } from './routes/evaluation.ts';
import { guidelineRoutes } from './routes/guidelines.ts';
import { jobRoutes } from './routes/jobs.ts';
import { modelRoutes } from './routes/models.ts';
import { packetRoutes } from './routes/packets.ts';
import { projectRoutes } from './routes/projects.ts';
import { safetyRoutes } from './routes/safety.ts';
import { searchRoutes } from './routes/search.ts';
import { teamRoutes } from './routes/team.ts';

export const ROUTES = {
  ...projectRoutes,
  ...editingRoutes,
  ...searchRoutes,
  ...guidelineRoutes,
  ...dictionaryRoutes,
  ...auditRoutes,
  ...corpusRoutes,
  ...modelRoutes,
  ...teamRoutes,
  ...packetRoutes,
  ...evaluationRoutes,
  ...safetyRoutes,
  ...jobRoutes,
};

export type RouteName = keyof typeof ROUTES;
export type InputOf<Name extends RouteName> = z.input<(typeof ROUTES)[Name]['input']>;
export type OutputOf<Name extends RouteName> = Awaited<ReturnType<(typeof ROUTES)[Name]['handle']>>;
