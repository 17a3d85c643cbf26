// How the sentences of an export came to be in their splits.
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Split } from '../../text/corpus.ts';
import type { Leaving } from './sentences.ts';

/**
 * `given`: by id lists, by the files, or by whoever imported them. `hash`: each document or block by its own hash.
 * `proportions`: in the order of the hashes until each split had its share, within each genre if `stratified`.
 */
export type SplitOrigin = { sentences: number } & (
  | { how: 'given' }
  | { how: 'hash' | 'proportions'; seed: number; shares: Record<Split, number>; stratified?: boolean }
);

export class SplitOrigins {
  private readonly counts = { given: 0, proportions: 0, hash: 0 };
  private readonly dealing;
  private readonly exact;

  constructor(project: Project) {
    const { exact, ...dealing } = getSetting(project, 'dealing');
    const { train, dev, test } = dealing.shares;
    this.dealing = dealing;
    // Release 0.1.0 did not record this, but only its presets have shares that are no percentages.
    this.exact =
      exact ?? (train + dev + test > 101 ? { lastDocument: Infinity, stratified: undefined } : null);
  }

  add({ sentence }: Leaving): void {
    const isExact = this.exact !== null && sentence.documentId <= this.exact.lastDocument;
    this.counts[sentence.splitGiven ? 'given' : isExact ? 'proportions' : 'hash']++;
  }

  list(): SplitOrigin[] {
    const { counts, dealing, exact } = this;
    const origins: SplitOrigin[] = [
      { how: 'given', sentences: counts.given },
      { how: 'proportions', sentences: counts.proportions, ...dealing, stratified: exact?.stratified },
      { how: 'hash', sentences: counts.hash, ...dealing },
    ];
    return origins.filter(({ sentences }) => sentences);
  }
}
