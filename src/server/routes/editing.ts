import { z } from 'zod';
import { isTeam } from '../../project/annotators.ts';
import { searchDocuments, titleOf } from '../../project/documents.ts';
import { EDITS } from '../../project/log.ts';
import { getSentence } from '../../project/sentences.ts';
import { HELD_OUT_SPLITS } from '../../studio/calibration/random-gold.ts';
import { applyEdit } from '../../studio/edit/edits.ts';
import { bringBack, listExcluded } from '../../studio/edit/excluded.ts';
import { extrasFor } from '../../studio/edit/extras.ts';
import { revertEntry, step } from '../../studio/edit/history.ts';
import { firstUnfinished, itemFor } from '../../studio/edit/item.ts';
import { clearDecisions, restoreSentence } from '../../studio/edit/restore.ts';
import { joinSentences, splitSentence } from '../../studio/edit/restructure.ts';
import { historyOf } from '../../studio/edit/revisions.ts';
import { sittingOf } from '../../studio/edit/sitting.ts';
import { WordSuggester } from '../../studio/edit/word-suggestions.ts';
import { isListEmpty, LISTS, nextQuestions, QUEUE_MODES } from '../../studio/queue/queue.ts';
import { byField } from '../../text/corpus.ts';
import type { Span } from '../../text/gaps.ts';
import { count, gaps, id, nothing } from '../fields.ts';
import { type ProjectContext, route } from '../route.ts';
import { inTurn } from '../turns.ts';

const field = z.string().max(200).optional();
const note = z.string().max(10_000).nullable();
const attributes = z.array(
  z.object({
    start: count,
    end: count,
    ...byField(() => field),
  }),
);
const stretch = z.object({ start: count, end: count });
const span = stretch.nullish();
const scope = z.object({
  document: id.optional(),
  source: id.optional(),
  split: z.enum(HELD_OUT_SPLITS).optional(),
});
const base = z.object({
  uid: z.string().min(8).max(64),
  sentence: id,
  span,
  assisted: z.boolean().optional(),
});
const edit = z.discriminatedUnion('action', [
  base.extend({
    action: z.enum(['decide', 'confirm']),
    base: gaps,
    gaps,
    attributes: attributes.optional(),
    seen: attributes.optional(),
    effort: z.object({ asked: count, corrected: count }).optional(),
  }),
  base.extend({ action: z.literal('attributes'), attributes, seen: attributes.optional() }),
  base.extend({ action: z.enum(['skip', 'exclude']), on: z.boolean() }),
  base.extend({ action: z.literal('flag'), note, seen: note.optional() }),
]);
const sentence = z.object({ sentence: id });

async function itemsOf({ session, project, actor }: ProjectContext, ids: number[], span: Span | null = null) {
  const models = await session.models.both();
  const withExtras = extrasFor(session, models, actor);
  return ids.map((id) => withExtras({ ...itemFor(project, models, actor, getSentence(project, id)), span }));
}

const stepRoute = (direction: 'undo' | 'redo') =>
  route('annotator', nothing, ({ session, project, actor }) =>
    session.edits.write(() => step(project, actor, direction, { actions: EDITS })),
  );

export const editingRoutes = {
  'queue/next': route(
    'annotator',
    scope.extend({
      mode: z.enum(QUEUE_MODES),
      count: z.int().min(1).max(200),
      exclude: z.array(id).optional(),
      after: id.optional(),
      sinceHeldOut: count.optional(),
    }),
    ({ session, project, actor }, request) =>
      inTurn(async () => {
        // In a team the questions are leased, which is a write.
        if (isTeam(project)) await project.untilWritable();
        const questions = await nextQuestions(session, actor, request);
        return questions.map(extrasFor(session, await session.models.both(), actor));
      }),
  ),
  'queue/isEmpty': route('annotator', scope.extend({ mode: z.enum(LISTS) }), ({ session, actor }, input) =>
    isListEmpty(session, actor, input.mode, input),
  ),
  'queue/sitting': route('annotator', nothing, ({ project, actor }) => sittingOf(project, actor.id)),
  'documents/resume': route('annotator', z.object({ document: id }), ({ project, actor }, { document }) =>
    firstUnfinished(project, actor, document),
  ),
  'documents/search': route('annotator', z.object({ query: z.string().max(200) }), ({ project }, { query }) =>
    searchDocuments(project, query, 50).map((document) => ({
      id: document.id,
      title: titleOf(document),
      source: document.source,
    })),
  ),

  /** Answers only once the edit is on disk. */
  'edit/save': route('annotator', edit, ({ session, project, actor }, input) =>
    session.edits.write(() => applyEdit(project, actor, input)),
  ),
  'edit/undo': stepRoute('undo'),
  'edit/redo': stepRoute('redo'),
  'entry/revert': route('annotator', z.object({ entry: id }), ({ project, actor }, { entry }) =>
    revertEntry(project, actor, entry),
  ),

  'sentence/get': route(
    'annotator',
    sentence.extend({ span }),
    async (context, input) => (await itemsOf(context, [input.sentence], input.span))[0],
  ),
  /** Fields for the words that are on screen, after a cut or a field has changed. */
  'sentence/suggest': route(
    'annotator',
    sentence.extend({ gaps: z.string().regex(/^[|-]*$/), decided: attributes, within: stretch }),
    async ({ session, project, actor }, input) =>
      new WordSuggester(session, await session.models.both(), actor).suggest(
        getSentence(project, input.sentence),
        input,
      ),
  ),
  'sentence/history': route('annotator', sentence, ({ project, actor }, input) =>
    historyOf(project, actor, input.sentence),
  ),
  /** Puts the sentence back as it stood after an entry of its history. */
  'sentence/restore': route('annotator', sentence.extend({ entry: count }), async (context, input) => {
    const { sentences, retired } = restoreSentence(
      context.project,
      context.actor,
      input.sentence,
      input.entry,
    );
    return { items: await itemsOf(context, sentences), retired };
  }),
  'sentence/clear': route('annotator', sentence, ({ project, actor }, input) =>
    clearDecisions(project, actor, input.sentence),
  ),
  'excluded/list': route('annotator', z.object({ count: id }), ({ project }, input) =>
    listExcluded(project, input.count),
  ),
  'excluded/bringBack': route('annotator', sentence, ({ project, actor }, input) =>
    bringBack(project, actor, [input.sentence]),
  ),
  'sentence/split': route('annotator', sentence.extend({ offset: id }), (context, input) =>
    itemsOf(context, splitSentence(context.project, context.actor, input.sentence, input.offset)),
  ),
  /** Joins the sentence to the one after it. */
  'sentence/join': route('annotator', sentence.extend({ next: id.optional() }), (context, input) =>
    itemsOf(context, joinSentences(context.project, context.actor, input.sentence, input.next)),
  ),
};
