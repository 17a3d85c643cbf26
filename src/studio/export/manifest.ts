// What an export says of itself to programs. No time or path goes in, so the same project gives the same bytes.
import type { Encoding, FormatName, Supplied, WrittenFile } from '../../formats/types.ts';
import type { Recipe } from '../../model/recipe-types.ts';
import type { Split, Standard } from '../../text/corpus.ts';
import type { Remaining } from '../finish/remaining.ts';
import type { FieldCoverage } from './coverage.ts';
import type { GoldOrigins, SplitCounts } from './ledger.ts';
import type { SplitOrigin } from './split-origins.ts';

export interface Manifest {
  tool: string;
  standard: Standard;
  /** Null where each file keeps its own. */
  format: FormatName | null;
  encoding: Encoding | null;
  layout: 'splits' | 'source';
  /** Whether all of it is gold. Otherwise `supplied` says what a model made. */
  gold: boolean;
  supplied: Supplied | null;
  /** A file that cannot mark what a model made in it says so in its name. Earlier exports lack this key. */
  marksNames: true;
  licence: string | null;
  tiny: boolean;
  /** The seed is null unless it dealt some sentence or drew the tiny sample, and the shares unless they dealt one. */
  seed: number | null;
  shares: Record<Split, number> | null;
  splitOrigins: SplitOrigin[];
  /** Documents with sentences in more than one split. Null for the source layout. */
  dividedDocuments: number | null;
  splits: Record<Split, SplitCounts>;
  leftOut: number;
  goldOrigins: GoldOrigins;
  coverage: FieldCoverage[];
  /** The model that supplied something in this export. */
  model: (Recipe & { preset: string }) | null;
  /** The errors that are expected among the cuts that the model made. */
  remaining: Remaining | null;
  losses: { what: string; count: number; examples: string[] }[];
  files: WrittenFile[];
}
