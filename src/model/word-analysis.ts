import type { WordAttributes } from '../text/corpus.ts';
import type { Gaps } from '../text/gaps.ts';
import type { Engine } from './engine.ts';
import { withoutRivals } from './rows/without-rivals.ts';
import type { AnalysedWord } from './types.ts';

export function analyseWords(
  engine: Engine,
  text: string,
  gaps: Gaps,
  known: readonly WordAttributes[] = [],
): AnalysedWord[] {
  return withoutRivals(engine.tag(text, gaps), known);
}
