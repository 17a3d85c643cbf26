import { z } from 'zod';
import { USER_DICTIONARY_FORMATS } from '../../formats/user-dictionaries/target.ts';
import { addWordFrom, addWords, removeWords } from '../../studio/dictionary/words.ts';
import { acceptWord, decidedAmong, rejectWords } from '../../studio/vocabulary/decisions.ts';
import { destinationAt, id, label, path, place } from '../fields.ts';
import { route } from '../route.ts';
import { jobRoute } from './jobs.ts';
import { lookupRoute } from './search.ts';

const MOST_LISTED = 10_000;
const field = label.optional();
const wordFile = z.object({ path, column: label.optional() });

export const dictionaryRoutes = {
  'dictionary/list': lookupRoute(
    'annotator',
    'findWords',
    z.object({ filter: z.string().max(1000).default(''), count: id.max(100_000).default(100) }),
  ),
  'dictionary/add': route(
    'annotator',
    z.object({ word: label, pos: field, reading: field, lemma: field, sentence: id.optional() }),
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
  'dictionary/export': jobRoute(
    'exportWords',
    place
      .extend({
        format: z.enum(USER_DICTIONARY_FORMATS),
        system: path.optional(),
        withGold: z.boolean().optional(),
      })
      .transform(({ format, system, withGold, ...where }) => ({
        format,
        system,
        withGold,
        ...destinationAt(where, '.csv'),
      })),
  ),
  'vocabulary/find': jobRoute(
    'vocabulary',
    z.object({ top: id.max(MOST_LISTED), apart: z.boolean().optional() }),
  ),
  'vocabulary/decided': route(
    'lead',
    z.object({ words: z.array(label).max(MOST_LISTED) }),
    ({ project }, { words }) => decidedAmong(project, words),
  ),
  'vocabulary/accept': route(
    'lead',
    z.object({ word: label, sentence: id, pos: field, reading: field, lemma: field, conjugationType: field }),
    ({ project, actor }, entry) => acceptWord(project, actor, entry),
  ),
  'vocabulary/reject': route('lead', z.object({ word: label }), ({ project, actor }, { word }) =>
    rejectWords(project, actor, [word]),
  ),
  'vocabulary/frequencies': jobRoute(
    'frequencies',
    place.transform((where) => destinationAt(where, '.csv')),
  ),
};
