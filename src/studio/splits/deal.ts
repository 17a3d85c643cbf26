import { readIds } from '../../formats/ids.ts';
import { loadModel } from '../../model/index.ts';
import { allGold, type GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Change } from '../../project/cells.ts';
import {
  type Document,
  listDocuments,
  type PlacedSentence,
  placementsOf,
  spellPlacements,
} from '../../project/documents.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSetting, settingChange } from '../../project/settings.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { KiremeError } from '../../text/message.ts';
import { bytesOfRun } from '../models/bytes.ts';
import { listRuns } from '../training/runs.ts';
import {
  blockSize,
  type Dealing,
  dealByHash,
  dealExactly,
  fillEmptySplits,
  listedSplit,
  type Unit,
  unitsOf,
} from './dealer.ts';

/** The sentence counts of Table 2 in Shinohara and Yamana's paper, used as proportions. */
export const SPLIT_PRESETS = {
  kc: { train: 30_608, dev: 4_027, test: 3_764 },
  knbc: { train: 3_453, dev: 384, test: 348 },
  bccwj: { train: 47_547, dev: 6_586, test: 5_741 },
} satisfies Record<string, Dealing['shares']>;

export interface DealOptions {
  seed?: number;
  shares?: Dealing['shares'];
  preset?: keyof typeof SPLIT_PRESETS;
  /** Gives each genre the same proportions. */
  stratify?: boolean;
  /** A folder of id lists. What they do not list stays where it is. */
  ids?: string;
  /** Only reports what would happen. */
  dryRun?: boolean;
}

export interface DealResult {
  sentences: Record<Split, number>;
  /** Sentences with gold, whole or partial. */
  gold: Record<Split, number>;
  moved: number;
  /** The models that were trained on sentences that are then in test. A null run is the starter. */
  exposed: { run: number | null; sentences: number }[];
}

interface Dealt {
  document: Document;
  sentences: PlacedSentence[];
  after: { split: Split; given: boolean | number }[];
}

/** Deals every document again, as one entry that can be undone. */
export async function dealAgain(project: Project, actor: Actor, options: DealOptions): Promise<DealResult> {
  const current = getSetting(project, 'dealing');
  const shares = options.preset ? SPLIT_PRESETS[options.preset] : (options.shares ?? current.shares);
  if (!(shares.train > 0))
    throw new KiremeError({
      en: 'The share of train must be above 0.',
      ja: 'train の割合は 0 より大きくしてください。',
    });
  const dealing = { seed: options.seed ?? current.seed, shares };
  const gold = new Map(allGold(project).map((sentence) => [sentence.id, sentence]));
  const plan: Dealt[] = listDocuments(project).map((document) => {
    const sentences = placementsOf(project, document.id);
    return { document, sentences, after: [...sentences] };
  });
  if (options.ids) placeByIds(plan, readIds(options.ids));
  else placeByHash(plan, dealing, options, gold);

  const counts = () => ({ train: 0, dev: 0, test: 0 });
  const result = { sentences: counts(), gold: counts(), moved: 0 };
  const test: string[] = [];
  const changes: Change[] = options.ids ? [] : [settingChange('dealing', dealing)];
  for (const { document, sentences, after } of plan) {
    changes.push({ cell: 'splits', key: String(document.id), value: spellPlacements(after) });
    sentences.forEach(({ id, split, state }, i) => {
      if (state !== 'active') return;
      result.sentences[after[i].split]++;
      if (after[i].split !== split) result.moved++;
      if (gold.has(id)) result.gold[after[i].split]++;
      if (gold.has(id) && after[i].split === 'test') test.push(gold.get(id)!.text);
    });
  }
  const exposed = await exposedModels(project, test);
  if (!options.dryRun) commit(project, actor, { action: 'deal', changes });
  return { ...result, exposed };
}

function placeByIds(plan: Dealt[], ids: Map<string, Split>): void {
  let listed = 0;
  for (const { document, sentences, after } of plan) {
    sentences.forEach(({ name, ordinal }, i) => {
      const split = listedSplit(ids, name ?? `${document.uid}-${ordinal}`, document.name, document.fileName);
      if (split) after[i] = { split, given: true };
      if (split) listed++;
    });
  }
  if (!listed) {
    throw new KiremeError({
      en: 'The id lists name no document or sentence of this project. Check the folder.',
      ja: 'ID リストに、このプロジェクトの文書や文が 1 つもありません。フォルダーを確認してください。',
    });
  }
}

function placeByHash(
  plan: Dealt[],
  dealing: Dealing,
  { preset, stratify }: DealOptions,
  gold: Map<number, GoldSentence>,
): void {
  const exact = preset !== undefined || stratify;
  const strata = new Map<string, (Unit & { place: (split: Split) => void })[]>();
  for (const { document, sentences, after } of plan) {
    const block = blockSize(sentences.length, plan.length);
    unitsOf(document.name ?? document.content, sentences.length, block).forEach((unit, i) => {
      const [start, end] = [i * block, i * block + unit.size];
      // Exact proportions are wanted of what will be published, so gold is dealt apart from the raw pool.
      const stratum = exact
        ? `${sentences.slice(start, end).some(({ id }) => gold.has(id))} ${stratify ? document.genre : ''}`
        : '';
      if (!strata.has(stratum)) strata.set(stratum, []);
      strata
        .get(stratum)!
        .push({ ...unit, place: (split) => after.fill({ split, given: false }, start, end) });
    });
  }
  const splits = [...strata.values()].flatMap((units) => (exact ? dealExactly : dealByHash)(units, dealing));
  fillEmptySplits(
    splits,
    SPLITS.filter((split) => dealing.shares[split] > 0),
  );
  [...strata.values()].flat().forEach((unit, i) => unit.place(splits[i]));
}

async function exposedModels(project: Project, test: string[]): Promise<DealResult['exposed']> {
  const exposed: DealResult['exposed'] = [];
  for (const run of [...listRuns(project).flatMap(({ id, hasModel }) => (hasModel ? id : [])), null]) {
    const bytes = test.length ? bytesOfRun(project, run) : null;
    const model = bytes && (await loadModel(bytes));
    const sentences = model ? test.filter((text) => model.hasSeen(text)).length : 0;
    if (sentences) exposed.push({ run, sentences });
  }
  return exposed;
}
