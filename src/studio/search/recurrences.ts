import type { Actor } from '../../project/annotators.ts';
import { findSentence } from '../../project/sentences.ts';
import { carry, type Cutting, marksOf, placeMarks, satisfies } from '../../text/cutting.ts';
import { locator } from '../../text/fold.ts';
import { CUT, type Gaps, slicer } from '../../text/gaps.ts';
import { decidedIn } from '../../text/gold.ts';
import { visibleViews } from '../cache/visible.ts';
import { mayEdit } from '../claims.ts';
import { sentenceView } from '../decisions.ts';
import { suggestionFor } from '../edit/item.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import { scanString } from './text-index.ts';
import type { SearchWorkspace } from './workspace.ts';

/** The other places where a string is suggested otherwise than a person has just cut it. */
export interface Recurrence {
  cutting: Cutting;
  /** Each with what the same fix would decide of its text. */
  hits: (Excerpt & { fixed: Gaps })[];
  /** The string occurs in more places than were looked at. */
  more: boolean;
}

/** No more than a person will read through. */
const MOST_HITS = 40;
/** This follows every correction, so a common string is not followed to the end. */
const MOST_LOOKED_AT = 300;

/**
 * Only train takes part. Dev and test are annotated whole and at random, and what is learnt from them must not reach
 * train. An answer to a blind sentence is offered nowhere, since the fixes would give it away.
 */
export async function recurrencesOf(
  workspace: SearchWorkspace,
  actor: Actor,
  { sentence: origin, cuttings }: { sentence: number; cuttings: Cutting[] },
): Promise<Recurrence[]> {
  const { project } = workspace;
  const models = await workspace.models.both();
  const duties = workspace.roster.current();
  const takesPart = (id: number) => {
    const sentence = duties.get(id)?.some(({ done }) => !done) ? undefined : findSentence(project, id);
    return sentence?.state === 'active' && sentence.split === 'train' ? sentence : undefined;
  };

  function recurrenceOf(cutting: Cutting): Recurrence {
    const found: Recurrence = { cutting, hits: [], more: false };
    const views = visibleViews(workspace, actor);
    let lookedAt = 0;
    scanString(workspace.shelves('all'), cutting.text, ({ ids, texts }, index, start, end) => {
      found.more = found.hits.length === MOST_HITS || ++lookedAt > MOST_LOOKED_AT;
      const sentence = found.more ? undefined : takesPart(ids[index]);
      if (!sentence || !mayEdit(project, actor, sentence.id)) return !found.more;
      const span = locator(texts[index])({ start, end });
      const marks = carry(cutting, slicer(sentence.text)(span));
      const { annotations, own } = sentenceView(project, actor, sentence);
      const view = views(sentence.id, own.length);
      const decided = decidedIn(view);
      // What somebody has decided otherwise stays: this is no way to overrule it.
      if (!marks || !satisfies(marks, marksOf(decided, span))) return true;
      const { shown } = suggestionFor(project, models, sentence, { annotations, decided });
      const suggested = marksOf(shown, span);
      // Where the string is only a piece of other words, it is another matter.
      if (suggested === marks || !suggested.startsWith(CUT) || !suggested.endsWith(CUT)) return true;
      const hit = excerpter(sentence, view, shown)(span);
      found.hits.push({ ...hit, fixed: placeMarks(marks, hit.start - hit.from, hit.shown.length) });
      return true;
    });
    return found;
  }

  return project.read(() =>
    (takesPart(origin) ? cuttings.map(recurrenceOf) : []).filter(({ hits }) => hits.length),
  );
}
