import type { Actor } from '../../project/annotators.ts';
import { carry, type Cutting, placeMarks, satisfies } from '../../text/cutting.ts';
import { CUT, type Gaps, JOINED, lengthOf, UNKNOWN } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import type { SearchWorkspace } from './workspace.ts';
import type { Excerpt } from '../excerpt.ts';
import { beginSearch, memoized } from './hits.ts';
import { FIX_LIMIT, type Query } from './query.ts';

export interface Preview {
  /** Each with what the fix would decide of its text. Every other gap is unknown there, and is left alone. */
  hits: (Excerpt & { fixed: Gaps })[];
  /** Hits whose gold is as the fix would have it. */
  already: number;
  /** Hits where the person has so voted already, and a vote is all that they can give. They are not gold. */
  voted: number;
  /** Hits that the fix does not fit: another string, or a cut inside a grapheme. */
  unfit: number;
  /** There are further hits, which the next preview will hold once these are fixed. */
  more: boolean;
}

export const PREVIEW_MS = 5000;

/** The same fix for another string, as a regular expression finds: it can be made one word, or cut at its ends. */
function marksFor(fix: Cutting, text: string): string | null {
  const same = carry(fix, text);
  const inner = fix.marks.slice(1, -1);
  if (same !== null || inner.includes(CUT)) return same;
  return (
    fix.marks[0] + (inner.includes(JOINED) ? JOINED : UNKNOWN).repeat(lengthOf(text) - 1) + fix.marks.at(-1)
  );
}

/** What a fix would do to every hit. It changes nothing. */
export async function previewFix(
  workspace: SearchWorkspace,
  actor: Actor,
  { query, fix }: { query: Query; fix: Cutting },
): Promise<Preview> {
  if (query.mode === 'fields') {
    throw new KiremeError({
      en: 'Cuts are fixed from a search by string, segmentation or regular expression. Search that way instead.',
      ja: '切れ目の一括修正は、文字列・区切り方・正規表現の検索から行います。検索方法を切り替えてください。',
    });
  }
  const { reader, judge, list, stopped } = await beginSearch(workspace, actor, { query, from: 0 });
  const marksOn = memoized((text) => marksFor(fix, text));
  const preview: Preview = { hits: [], already: 0, voted: 0, unfit: 0, more: !!stopped };
  const { sealed } = workspace.gold.current();
  const mayRule = (id: number) => actor.role === 'lead' && !sealed.has(id);
  const until = performance.now() + PREVIEW_MS;
  return workspace.project.read(() => {
    for (const match of list) {
      if (preview.hits.length === FIX_LIMIT || performance.now() > until) return { ...preview, more: true };
      const span = judge(match);
      if (!span) continue;
      const marks = marksOn(reader.slice(span));
      const wanted = marks && placeMarks(marks, span.start, reader.gaps.length);
      if (wanted === null) preview.unfit++;
      else if (satisfies(reader.gaps, wanted)) preview.already++;
      else if (!mayRule(match.id) && satisfies(reader.view().own, wanted)) preview.voted++;
      else {
        const hit = reader.suggested()?.excerpt(span);
        if (hit)
          preview.hits.push({ ...hit, fixed: placeMarks(marks!, hit.start - hit.from, hit.shown.length) });
      }
    }
    return preview;
  });
}
