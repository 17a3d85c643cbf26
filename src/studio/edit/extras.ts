import type { Model } from '../../model/types.ts';
import { annotatedFields } from '../../project/annotated.ts';
import type { Annotator } from '../../project/annotators.ts';
import { sentencesFrom } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import type { FieldName, Standard } from '../../text/corpus.ts';
import { type Gaps, mapGaps, type Span } from '../../text/gaps.ts';
import type { Workspace } from '../cache/workspace.ts';
import type { Suggesters } from '../models/cache.ts';
import { type Item, modelFor } from './item.ts';
import { WordSuggester, type WordSuggestion } from './word-suggestions.ts';

interface Neighbour {
  id: number;
  /** Cut short if it is long. */
  text: string;
}

/** What the editor shows around an item. It comes with the item, so that showing the next needs no request. */
export interface Extras {
  /** The best segmentations after the one shown. Where a span is asked, they differ only there. */
  alternatives: Gaps[];
  /** The fields that the project annotates. */
  scheme: { standard: Standard; fields: FieldName[] };
  /** For the fields of its words. Those of a very long sentence are asked for part by part. */
  suggestions: WordSuggestion[];
  neighbours: { before: Neighbour[]; after: Neighbour[] };
}

type Asked = Item & { span?: Span | null };

const OFFERED = 3;
/** In a longer sentence the next best paths say nothing that its doubtful gaps do not. */
const LONGEST = 300;
const NEIGHBOURS = 2;

function alternativesTo({ text, shown, decided, span }: Asked, model: Model | null): Gaps[] {
  if (!model || shown.length >= LONGEST) return [];
  const fixed = span
    ? mapGaps(decided, (gap, i) => (i >= span.start - 1 && i < span.end ? gap : shown[i]))
    : decided;
  const paths = model.alternatives(text, OFFERED + 1, fixed).map(({ gaps }) => gaps);
  return paths.filter((gaps) => gaps !== shown).slice(0, OFFERED);
}

/** Gives a function that adds to an item what the editor shows around it. */
export function extrasFor(workspace: Workspace, models: Suggesters, person: Annotator) {
  const { project } = workspace;
  const words = new WordSuggester(workspace, models, person);
  const scheme = { standard: getSetting(project, 'standard'), fields: annotatedFields(project) };
  return <T extends Asked>(item: T): T & Extras => {
    const side = (count: number) =>
      sentencesFrom(project, item.document.id, item.position, count).map(({ id, text }) => ({
        id,
        text: text.slice(0, LONGEST).toWellFormed(),
      }));
    const neighbours = { before: side(-NEIGHBOURS).reverse(), after: side(NEIGHBOURS) };
    const onScreen = { gaps: item.shown, decided: item.attributes };
    const suggestions = item.shown.length < LONGEST ? words.suggest(item, onScreen) : [];
    const alternatives = alternativesTo(item, modelFor(project, models, item));
    return { ...item, alternatives, scheme, suggestions, neighbours };
  };
}
