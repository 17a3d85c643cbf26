// What a model was made of, and the project's words that it carries. Both are UTF-8 sections of its file.
import type { Sections } from './file.ts';
import { recipeOfFirstRelease } from './first-release.ts';
import type { DataSource, Recipe } from './recipe-types.ts';
import type { ListedWord } from './types.ts';

/** JSON. */
const RECIPE = 'recipe';
/** A line for each word, which holds its `WORD_COLUMNS` with tabs between them. An empty column is unknown. */
const WORDS = 'words';
const WORD_COLUMNS = ['word', 'pos', 'reading', 'lemma', 'conjugationType'] as const;

const textOf = (section: Sections[string]): string => new TextDecoder().decode(Uint8Array.from(section));

export const recipeSection = (recipe: Recipe): Sections => ({
  [RECIPE]: new TextEncoder().encode(JSON.stringify(recipe)),
});

export function recipeOf(sections: Sections): Recipe {
  if (RECIPE in sections) return JSON.parse(textOf(sections[RECIPE])) as Recipe;
  const recipe = recipeOfFirstRelease(sections);
  return { ...recipe, sources: joinSources(recipe.sources) };
}

const lineOf = (word: ListedWord): string =>
  `${WORD_COLUMNS.map((column) => word[column]?.replace(/[\t\n]/g, ' ') ?? '').join('\t')}\n`;

export const wordLines = (words: readonly ListedWord[]): Uint8Array =>
  new TextEncoder().encode(words.map(lineOf).join(''));

/** The same sections, with these words in place of any that they carry. */
export function withWords({ [WORDS]: _, ...others }: Sections, words: readonly ListedWord[]): Sections {
  return words.length ? { ...others, [WORDS]: wordLines(words) } : others;
}

/** The user's own words that a model starts with. */
export function carriedWords(sections: Sections): ListedWord[] {
  const lines = WORDS in sections ? textOf(sections[WORDS]).split('\n').slice(0, -1) : [];
  return lines.map((line) => {
    const [word, ...values] = line.split('\t');
    const fields = values.flatMap((value, i) => (value ? [[WORD_COLUMNS[i + 1], value] as const] : []));
    return { word, ...Object.fromEntries(fields) };
  });
}

/** Each source once, where it first stands. What was learnt directly is not also listed through a teacher. */
export function joinSources(...lists: (readonly DataSource[])[]): DataSource[] {
  const joined = new Map<string, DataSource>();
  for (const source of lists.flat()) {
    const key = JSON.stringify([source.role, source.name, source.project]);
    const earlier = joined.get(key);
    if (!earlier || (earlier.through && !source.through)) joined.set(key, source);
  }
  return [...joined.values()];
}
