// The hits of a search, as they are printed.
import type { Excerpt } from '../studio/excerpt.ts';
import type { RetagHit } from '../studio/search/retag-preview.ts';
import type { WordHit } from '../studio/search/word-reader.ts';
import { FIELD_GROUPS } from '../text/corpus.ts';
import { spellWords } from '../text/cutting.ts';
import { CUT, type Gaps, overlay, slicer, type Span } from '../text/gaps.ts';
import { fieldsOf } from '../text/gold-fields.ts';
import { stateOfSpan } from '../text/gold-marks.ts';
import type { Fields } from '../text/open-fields.ts';
import type { JsonFlag } from './options.ts';
import { print } from './output.ts';

export type Hit = Excerpt & Partial<WordHit & RetagHit> & { fixed?: Gaps };

export const spellFields = (fields: Fields): string =>
  fieldsOf<string>(fields)
    .map(([field, value]) => `${field}=${value}`)
    .join(',');

function rowOf(hit: Hit) {
  const slice = slicer(hit.text);
  const span = { start: hit.start - hit.from, end: hit.end - hit.from };
  const spell = (gaps: Gaps, { start, end }: Span) =>
    spellWords({ text: slice({ start, end }), gaps: gaps.slice(start, end - 1) });
  const state = hit.state ?? stateOfSpan(hit, span);
  const withEnds = (gaps: Gaps) =>
    (gaps[span.start - 1] === CUT ? '|' : '') + spell(gaps, span) + (gaps[span.end - 1] === CUT ? '|' : '');
  return {
    id: hit.label,
    split: hit.split,
    start: hit.start,
    end: hit.end,
    match: slice(span),
    left: spell(hit.shown, { start: 0, end: span.start }),
    cut: withEnds(hit.shown),
    right: spell(hit.shown, { start: span.end, end: hit.shown.length + 1 }),
    gold: state === 'gold' || state === 'ruled',
    state,
    fixed: hit.fixed === undefined ? undefined : withEnds(overlay(hit.fixed, hit.shown)),
    words: hit.words?.map(({ text, start, end, fields, verdicts }) => ({
      text,
      start,
      end,
      ...fields,
      notGold: fieldsOf<string>(fields).flatMap(([field]) => (verdicts[field]?.gold ? [] : field)),
    })),
    set: hit.after,
  };
}

const SHOWN = ['lemma', 'reading', ...FIELD_GROUPS.tags] as const;

export function printHits(hits: Hit[], flags: JsonFlag): void {
  print(hits.map(rowOf), flags, (rows) =>
    rows.map((row) =>
      [
        row.id,
        row.gold ? 'gold' : row.state === 'partial' ? 'suggested' : row.state,
        row.left,
        row.cut,
        row.right,
        row.fixed ?? [],
        row.words?.map((word) => SHOWN.flatMap((field) => word[field] ?? []).join(',')).join(' ') ?? [],
        row.set ? spellFields(row.set) : [],
      ]
        .flat()
        .join('\t'),
    ),
  );
}
