import type { RouteLocationRaw } from 'vue-router';
import type { Query } from '../src/studio/search/query.ts';

export const searchLink = (text: string, rest: Partial<Omit<Query, 'text'>> = {}): RouteLocationRaw => ({
  path: '/search',
  query: { text, ...rest },
});

/** `offset` counts the code points before the cursor. Without it, the editor places the cursor. */
export const editorLink = (sentence: number, offset?: number): RouteLocationRaw => ({
  path: '/annotate',
  query: { sentence, offset },
});

/** A queue of just one split's sentences. */
export const splitLink = (split: 'dev' | 'test'): RouteLocationRaw => ({
  path: '/annotate',
  query: { mode: 'sentence', split },
});
