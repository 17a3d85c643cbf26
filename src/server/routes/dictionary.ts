import { z } from 'zod';
import { addWordFrom, addWords, removeWords } from '../../studio/dictionary/words.ts';
import { id, label, path } from '../fields.ts';
import { route } from '../route.ts';
import { jobRoute } from './jobs.ts';
import { lookupRoute } from './search.ts';

const wordFile = z.object({ path, column: label.optional() });

export const dictionaryRoutes = {
  'dictionary/list': lookupRoute(
    'annotator',
    'findWords',
    z.object({ filter: z.string().max(1000).default(''), count: id.max(100_000).default(100) }),
  ),
  'dictionary/add': route(
    'annotator',
    z.object({ word: label, pos: label.optional(), sentence: id.optional() }),
    ({ project, actor }, { sentence, ...entry }) =>
      sentence ? addWordFrom(project, actor, sentence, entry) : addWords(project, actor, [entry]),
  ),
  'dictionary/remove': route(
    'annotator',
    z.object({ word: label }),
    ({ project, actor }, { word }) => removeWords(project, actor, [word]).entry,
  ),
  'dictionary/preview': jobRoute('previewWords', wordFile),
  'dictionary/import': jobRoute('importWords', wordFile),
};
