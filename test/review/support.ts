import { findPage } from '../../src/studio/search/concordance.ts';
import { SearchWorkspace } from '../../src/studio/search/workspace.ts';
import { applyFixes } from '../../src/studio/search/fix.ts';
import { previewFix } from '../../src/studio/search/preview.ts';
import { parseCutting } from '../../src/text/cutting.ts';
import { asFile, newStudio } from '../support/studio.ts';

/** A project whose raw sentences come first, and then its gold, all in train. */
export function newWorkspace({ raw = [], gold = [], standard = 'custom' } = {}) {
  const studio = newStudio(standard);
  if (raw.length)
    studio.add({ 'raw.txt': asFile(raw) }, { format: 'raw', sentences: 'lines', split: 'train' });
  if (gold.length) studio.add({ 'gold.txt': asFile(gold) }, { format: 'words', as: 'gold', split: 'train' });
  const workspace = new SearchWorkspace(studio.project);
  const queryOf = (text, more) => ({ text, mode: 'string', within: 'all', order: 'gold', ...more });
  const page = (text, more = {}, from = 0, count = 100) =>
    findPage(workspace, studio.lead, { query: queryOf(text, more), from, count });
  return {
    ...studio,
    workspace,
    page,
    /** Each hit as `sentence:start-end`. */
    find: async (text, more = {}) =>
      (await page(text, more)).hits.map(({ sentence, start, end }) => `${sentence}:${start}-${end}`),
    preview: (text, fix, more = {}) =>
      previewFix(workspace, studio.lead, { query: queryOf(text, more), fix: parseCutting(fix) }),
    apply: (hits, actor = studio.lead) => applyFixes(workspace, actor, hits),
  };
}
