import type { Actor } from '../../project/annotators.ts';
import { findEntry } from '../../project/dictionary.ts';
import { getSentence } from '../../project/sentences.ts';
import { settingVersion } from '../../project/settings.ts';
import { carry, marksOf, wordsAround } from '../../text/cutting.ts';
import { locator } from '../../text/fold.ts';
import { type Gaps, slicer, type Span, UNKNOWN } from '../../text/gaps.ts';
import { modelFor } from '../edit/item.ts';
import type { SearchWorkspace } from './workspace.ts';
import { checkFit, type Excerpt, excerpter, widener } from '../excerpt.ts';
import { scanString } from './text-index.ts';
import { visibleGold, visibleViews } from '../cache/visible.ts';

/** One way in which gold cuts a string, its two ends included. */
export interface Way {
  marks: string;
  count: number;
  example: Excerpt;
}

export interface Listing {
  word: string;
  /** The classes under which the model's dictionary lists it; null if it does not. */
  classes: string[] | null;
  /** Its entry in the project's dictionary. */
  own: { pos?: string } | null;
}

export interface Precedent extends Span {
  /** The words beside the cursor or, if gold has never decided this gap in those, a shorter string across the gap. */
  text: string;
  /** Commonest first. */
  ways: Way[];
  /** For the words beside the cursor as one, and for each side of it. */
  dictionary: Listing[];
  /** Changes whenever the guidelines do. */
  guidelines: number;
}

/** How many characters either side of the cursor are compared, from the first try to the last. */
const REACHES = [12, 3, 2, 1];
const WAYS = 6;
const OCCURRENCES = 20_000;

/** The ways in which other sentences' gold cuts `string`, where it decides the mark at `place`. */
function waysOf(
  workspace: SearchWorkspace,
  actor: Actor,
  except: number,
  string: string,
  place: number,
): Way[] {
  const ways = new Map<string, { count: number; id: number; span: Span }>();
  const [gold, views] = [visibleGold(workspace, actor), visibleViews(workspace, actor)];
  let seen = 0;
  scanString(workspace.shelves('gold'), string, ({ ids, texts }, index, start, end) => {
    const other = ids[index] === except ? undefined : gold(ids[index]);
    if (!other) return true;
    const span = locator(texts[index])({ start, end });
    const found = { text: slicer(other.text)(span), marks: marksOf(other.gaps, span) };
    const marks = found.text === string ? found.marks : carry(found, string);
    if (marks === null || marks[place] === UNKNOWN) return true;
    const way = ways.get(marks) ?? { count: 0, id: other.id, span };
    ways.set(marks, way);
    way.count++;
    return ++seen < OCCURRENCES;
  });
  return [...ways]
    .sort((a, b) => b[1].count - a[1].count)
    .slice(0, WAYS)
    .map(([marks, { count, id, span }]) => {
      const { gaps } = gold(id)!;
      return {
        marks,
        count,
        example: excerpter(getSentence(workspace.project, id), views(id, gaps.length))(span),
      };
    });
}

/** What is known elsewhere of the gap at the cursor. `gaps` are those on screen. */
export async function precedentAt(
  workspace: SearchWorkspace,
  actor: Actor,
  { sentence: id, gaps, gap }: { sentence: number; gaps: Gaps; gap: number },
): Promise<Precedent> {
  const { project } = workspace;
  const models = await workspace.models.both();
  return project.read(() => {
    const sentence = getSentence(project, id);
    checkFit(sentence.text, gaps, gap);
    const slice = slicer(sentence.text);
    const widen = widener(sentence.text);
    const words = wordsAround(gaps, gap);
    const within = (reach: number) =>
      widen({ start: Math.max(words.start, gap + 1 - reach), end: Math.min(words.end, gap + 1 + reach) });
    const tries = new Map(REACHES.map(within).map((span) => [slice(span), span]));
    const whole = within(REACHES[0]);
    let found = { ...whole, text: slice(whole), ways: [] as Way[] };
    for (const [text, span] of tries) {
      const ways = waysOf(workspace, actor, id, text, gap + 1 - span.start);
      if (!ways.length) continue;
      found = { ...span, text, ways };
      break;
    }

    const model = modelFor(project, models, sentence);
    const parts = [whole, { start: whole.start, end: gap + 1 }, { start: gap + 1, end: whole.end }];
    const dictionary = [...new Set(parts.map(slice))].map((word) => ({
      word,
      classes: model?.lookUp(word) ?? null,
      own: findEntry(project, word) ?? null,
    }));
    return { ...found, dictionary, guidelines: settingVersion(project, 'guidelines') };
  });
}
