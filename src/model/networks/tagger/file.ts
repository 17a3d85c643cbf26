import type { Tags } from '../../../text/corpus.ts';
import { sectionOf, type Sections } from '../../file.ts';
import type { Layers } from '../window/shape.ts';

// A tagger lies in the sections whose names start with `tags.`, and needs nothing else of a model but its dictionary.

export const TAGS_PREFIX = 'tags.';
const HEADER = `${TAGS_PREFIX}header`;

/** A label for each head: part of speech, its lower levels, conjugation type and form. An empty one is none. */
export type Labels = [pos: string, subPos: string, conjugationType: string, conjugationForm: string];

export interface TaggerHeader extends Layers {
  /** The combinations that training saw. No other is ever predicted. */
  combinations: Labels[];
}

export const hasTagger = (sections: Sections): boolean => HEADER in sections;

export const taggerSections = (sections: Sections): Sections =>
  Object.fromEntries(Object.entries(sections).filter(([name]) => name.startsWith(TAGS_PREFIX)));

export const headerSection = (header: TaggerHeader): Sections => ({
  [HEADER]: new TextEncoder().encode(JSON.stringify(header)),
});

export const taggerHeader = (sections: Sections): TaggerHeader =>
  JSON.parse(new TextDecoder().decode(sectionOf(sections, HEADER, Uint8Array).slice())) as TaggerHeader;

export function toLabels({ pos = '', conjugationType = '', conjugationForm = '' }: Tags): Labels {
  const levels = pos.split('-');
  // A tag such as -LRB- has no levels.
  const [top, ...lower] = levels.includes('') ? [pos] : levels;
  return [top, lower.join('-'), conjugationType, conjugationForm];
}

export const toTags = ([pos, subPos, conjugationType, conjugationForm]: Labels): Tags => ({
  pos: subPos ? `${pos}-${subPos}` : pos,
  ...(conjugationType && { conjugationType }),
  ...(conjugationForm && { conjugationForm }),
});

/** A head's place among the output's columns. */
export interface Head {
  labels: string[];
  start: number;
  /** Rounded up to fill the kernels' vectors. */
  size: number;
}

export function headsOf(combinations: Labels[]): Head[] {
  let end = 0;
  return [0, 1, 2, 3].map((head) => {
    const labels = [...new Set(combinations.map((labels) => labels[head]))];
    const size = Math.ceil(labels.length / 4) * 4;
    return { labels, start: (end += size) - size, size };
  });
}

export const columnsOf = (heads: Head[]): number => heads.reduce((sum, { size }) => sum + size, 0);
