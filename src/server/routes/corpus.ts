import { z } from 'zod';
import { isInline } from '../../formats/recognition/detect.ts';
import { TRAITS } from '../../formats/writing/traits.ts';
import { CONTAINER_NAMES, ENCODINGS, FORMAT_NAMES } from '../../formats/types.ts';
import { IMPORT_ROLES } from '../../project/imports.ts';
import { listSources, setSourceState } from '../../studio/import/sources.ts';
import { SPLIT_PRESETS } from '../../studio/splits/deal.ts';
import { SPLITS } from '../../text/corpus.ts';
import { id, label, nothing, path, seed } from '../fields.ts';
import { hostRoute, route } from '../route.ts';
import { jobRoute } from './jobs.ts';

const reading = {
  format: z.enum([...FORMAT_NAMES, ...CONTAINER_NAMES]).optional(),
  encoding: z.enum(ENCODINGS).optional(),
  sentences: z.enum(['split', 'lines', 'unwrap']).optional(),
  column: label.optional(),
  idColumn: label.optional(),
  genreColumn: label.optional(),
  header: z.number().int().nonnegative().optional(),
  as: z.enum(IMPORT_ROLES).optional(),
};

const correction = z.object({
  ...reading,
  split: z.enum([...SPLITS, 'dealt']).optional(),
  leaveOut: z.boolean().optional(),
});

const importOptions = z.object({
  paths: z.array(path).min(1),
  ...reading,
  sheet: label.optional(),
  corrections: z.record(label, correction).optional(),
  split: z.enum(SPLITS).optional(),
  ids: path.optional(),
  annotator: label.optional(),
  label: label.optional(),
  skipErrors: z.boolean().optional(),
});

const exportOptions = z.object({
  format: z.enum(FORMAT_NAMES).optional(),
  layout: z.enum(['splits', 'source']).optional(),
  encoding: z.enum(ENCODINGS).optional(),
  fill: z.enum(['fields', 'model']).optional(),
  licence: z.string().max(2000).optional(),
  tiny: z.boolean().optional(),
  out: path.optional(),
  overwrite: z.boolean().optional(),
});

const share = z.number().nonnegative();
const dealOptions = z.object({
  seed: seed.optional(),
  shares: z.object({ train: share, dev: share, test: share }).optional(),
  preset: z.enum(['kc', 'knbc', 'bccwj']).optional(),
  stratify: z.boolean().optional(),
  ids: path.optional(),
  dryRun: z.boolean().optional(),
});

export const corpusRoutes = {
  /** The choices that forms offer. */
  'corpus/choices': hostRoute('lead', nothing, () => ({
    formats: FORMAT_NAMES,
    inline: FORMAT_NAMES.filter(isInline),
    containers: CONTAINER_NAMES,
    encodings: ENCODINGS,
    traits: TRAITS,
    splitPresets: SPLIT_PRESETS,
  })),
  'import/preview': jobRoute('preview', importOptions),
  'import/start': jobRoute('import', importOptions),
  'sources/list': route('annotator', nothing, ({ project }) => listSources(project)),
  'sources/set': route(
    'lead',
    z.object({ source: id, state: z.enum(['published', 'withdrawn']), force: z.boolean().optional() }),
    ({ project, actor }, { source, state, force }) =>
      void setSourceState(project, actor, source, state, force),
  ),
  'splits/deal': jobRoute('deal', dealOptions),
  'splits/undo': jobRoute('undoDeal', z.object({ entry: id.optional() })),
  'splits/leaks': jobRoute('leaks', nothing),
  /** Without `out` this only reports what would be written. */
  'export/start': jobRoute('export', exportOptions),
};
