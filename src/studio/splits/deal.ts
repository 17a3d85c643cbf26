import { readIds } from '../../formats/recognition/ids.ts';
import { loadModel } from '../../model/index.ts';
import { allGold, type GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Change } from '../../project/cells.ts';
import { type Document, listDocuments } from '../../project/documents.ts';
import { commit, nextToRevert } from '../../project/log.ts';
import {
  letterOf,
  placedIds,
  placedLabels,
  splitOfLetter,
  storedPlacements,
} from '../../project/placements.ts';
import type { Project } from '../../project/project.ts';
import { inactiveIds } from '../../project/sentences.ts';
import { getSetting, settingChange } from '../../project/settings.ts';
import { revert } from '../../project/undo.ts';
import { bySplit, type Split, SPLITS } from '../../text/corpus.ts';
import { hasDecided } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import { bytesOfRun } from '../models/bytes.ts';
import { listRuns } from '../models/runs.ts';
import {
  blockSize,
  type Dealing,
  dealByHash,
  dealExactly,
  fillEmptySplits,
  listedSplit,
  type Block,
  blocksOf,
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
  /** The log entry of the deal, unless it was a dry run or changed nothing. */
  entry: number | null;
  /** The models that were trained on sentences that are then in test. A null run is the starter. */
  exposed: { run: number | null; sentences: number }[];
}

interface Dealt {
  document: Document;
  ids: number[];
  /** A letter for each of `ids`. */
  before: string;
  after: string[];
}

/** Three shares that were each rounded to a tenth may miss 100 by this much. */
const ROUNDING = 0.15;

function checkShares({ train, dev, test }: Dealing['shares']): void {
  const sum = +(train + dev + test).toFixed(2);
  if (Math.abs(sum - 100) > ROUNDING) {
    throw new KiremeError({
      en: `The shares ${train}/${dev}/${test} add up to ${sum}%. Make them add up to 100.`,
      ja: `割合 ${train}/${dev}/${test} の合計が ${sum}% です。合計が 100 になるようにしてください。`,
    });
  }
  if (train <= 0) {
    throw new KiremeError({
      en: 'The share of train must be above 0.',
      ja: 'train の割合は 0 より大きくしてください。',
    });
  }
}

/** Deals every document again, as one entry that can be undone. */
export async function dealAgain(project: Project, actor: Actor, options: DealOptions): Promise<DealResult> {
  const current = getSetting(project, 'dealing');
  const shares = options.preset ? SPLIT_PRESETS[options.preset] : (options.shares ?? current.shares);
  if (options.shares) checkShares(options.shares);
  const dealing = { seed: options.seed ?? current.seed, shares };
  const gold = new Map(
    allGold(project).flatMap((sentence) => (hasDecided(sentence.gaps) ? [[sentence.id, sentence]] : [])),
  );
  const plan: Dealt[] = listDocuments(project).map((document) => {
    const before = storedPlacements(project, document.id);
    return { document, ids: placedIds(project, document.id), before, after: before.split('') };
  });
  if (options.ids) placeByIds(project, plan, readIds(options.ids));
  else placeByHash(plan, dealing, options, gold);

  const { test, ...counts } = tally(plan, gold, new Set(inactiveIds(project)));
  const exposed = await exposedModels(project, test);
  const stratified = options.stratify ?? false;
  const exact = (options.preset || stratified) && { lastDocument: plan.at(-1)?.document.id ?? 0, stratified };
  const changes: Change[] = options.ids
    ? []
    : [settingChange('dealing', { ...dealing, ...(exact && { exact }) })];
  for (const { document, before, after } of plan) {
    const value = after.join('');
    if (value !== before) changes.push({ cell: 'splits', key: String(document.id), value });
  }
  const entry = options.dryRun ? null : commit(project, actor, { action: 'deal', changes });
  return { ...counts, exposed, entry };
}

/** Undoes a person's last deal. With `entry` it has to be that one, as another window may have dealt or undone since. */
export function undoDeal(project: Project, actor: Actor, { entry }: { entry?: number }): void {
  project.write(() => {
    const last = nextToRevert(project, actor.id, 'undo', ['deal']);
    if (entry !== undefined && last?.id !== entry) {
      throw new KiremeError(
        {
          en: 'That deal has been undone already, or another has followed it.',
          ja: 'その振り分けはすでに取り消されたか、そのあとで振り分け直されています。',
        },
        'conflict',
      );
    }
    if (last) revert(project, actor, last);
  });
}

/** `test` is the texts of test's gold. */
function tally(plan: Dealt[], gold: Map<number, GoldSentence>, inactive: Set<number>) {
  const result = { sentences: bySplit(() => 0), gold: bySplit(() => 0), moved: 0, test: [] as string[] };
  for (const { ids, before, after } of plan) {
    ids.forEach((id, i) => {
      if (inactive.has(id)) return;
      const split = splitOfLetter(after[i]);
      result.sentences[split]++;
      if (split !== splitOfLetter(before[i])) result.moved++;
      if (!gold.has(id)) return;
      result.gold[split]++;
      if (split === 'test') result.test.push(gold.get(id)!.text);
    });
  }
  return result;
}

function placeByIds(project: Project, plan: Dealt[], ids: Map<string, Split>): void {
  let listed = 0;
  for (const { document, after } of plan) {
    placedLabels(project, document).forEach((label, i) => {
      const split = ids.get(document.uid) ?? listedSplit(ids, label, document.name, document.fileName);
      if (!split) return;
      after[i] = letterOf({ split, given: true });
      listed++;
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
  const strata = new Map<string, (Block & { place: (split: Split) => void })[]>();
  for (const { document, ids, after } of plan) {
    const size = document.isRow ? ids.length || 1 : blockSize(ids.length, plan.length);
    blocksOf(document.name ?? document.content, ids.length, size).forEach((block, i) => {
      const [start, end] = [i * size, i * size + block.size];
      // Exact proportions are wanted of what will be published, so gold is dealt apart from the raw pool.
      const stratum = exact
        ? `${ids.slice(start, end).some((id) => gold.has(id))} ${stratify ? document.genre : ''}`
        : '';
      if (!strata.has(stratum)) strata.set(stratum, []);
      strata
        .get(stratum)!
        .push({ ...block, place: (split) => after.fill(letterOf({ split, given: false }), start, end) });
    });
  }
  const splits = [...strata.values()].flatMap((blocks) =>
    (exact ? dealExactly : dealByHash)(blocks, dealing),
  );
  fillEmptySplits(
    splits,
    SPLITS.filter((split) => dealing.shares[split] > 0),
  );
  [...strata.values()].flat().forEach((block, i) => block.place(splits[i]));
  // Rows with one id, and the parts of a row that was added to, stay together.
  const splitOfRow = new Map<string | null, string>();
  for (const { document, after } of plan) {
    if (!document.isRow || !after.length) continue;
    if (splitOfRow.has(document.name)) after.fill(splitOfRow.get(document.name)!);
    else splitOfRow.set(document.name, after[0]);
  }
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
