import { createHash, type Hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decodeModel, encodeModel, type NetworkHeader, NO_GOLD, type Sections } from '../../model/file.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import { replaceFile } from '../../whole-file.ts';
import type { TrainerRequest } from '../request.ts';
import type { Report } from '../types.ts';

/** How a network did on dev, or on held-out text. */
export interface Evaluation {
  /** Higher is better. */
  score: number;
  loss?: number;
  shown: { devF1: number } | { perplexity: number };
}

/** All that a network needs to go on learning. Its batches and its noise follow from the seed and the step. */
export interface Checkpoint {
  steps: number;
  evaluations: (Evaluation & { epoch: number })[];
  sections: Sections;
}

/** A checkpoint travels in the container of a model file. */
type Header = NetworkHeader & { progress?: Omit<Checkpoint, 'sections'> & { run: string } };

function addTo(hash: Hash, value: unknown): Hash {
  if (ArrayBuffer.isView(value)) return hash.update(value as Uint8Array);
  if (typeof value !== 'object' || !value) return hash.update(`${JSON.stringify(value)},`);
  const fields = () => Object.entries(value).filter(([, field]) => field !== undefined);
  const parts =
    value instanceof Map || Array.isArray(value) ? value : fields().sort(([a], [b]) => +(a > b) || -1);
  for (const part of parts) addTo(hash, part);
  return hash.update(';');
}

/** Equal for requests that give the same model, wherever they run. */
const fingerprintOf = (request: TrainerRequest): string =>
  addTo(createHash('sha256'), { ...request, backend: '', checkpoint: '', checkpointSeconds: 0 }).digest(
    'hex',
  );

/** The files of all its stages. An early, quick stage has none. */
export function checkpointFiles(path: string): string[] {
  const [folder, own] = [dirname(path), basename(path)];
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.replace(/\.\d+$/, '') === own).map((name) => join(folder, name));
}

export const removeCheckpoint = (path: string): void => checkpointFiles(path).forEach((file) => rmSync(file));

const UNUSABLE: Message = {
  en: 'The checkpoint of an unfinished run is of other data or settings, or cannot be read, so this run starts afresh.',
  ja: '未完了の学習のチェックポイントは、データか設定が異なるか読み込めないため、最初から学習します。',
};
const REFUSED: Message = {
  en: 'This checkpoint is of an unfinished run with other text or settings, or cannot be read. Give the same ones to resume it; or delete it, or name another output file.',
  ja: 'このチェックポイントは、テキストか設定が異なる未完了の事前学習のものか、壊れています。同じテキストと設定で再開するか、このファイルを削除するか、別の出力ファイルを指定してください。',
};

/** A request may train several networks in turn, as a search does. Each is a stage, with a file of its own. */
export class Checkpoints {
  private stage = -1;
  private fingerprint?: string;
  private readonly began = performance.now();
  private savedAt = this.began;
  private noted = false;

  constructor(
    private readonly request: TrainerRequest,
    private readonly report: Report,
  ) {}

  /** Begins the next stage, which has so many steps, and gives its checkpoint if it has one. */
  next(steps: number): Checkpoint | undefined {
    const path = this.pathOf(++this.stage);
    if (!path || !existsSync(path)) return undefined;
    const saved = this.read(path);
    // Pretraining may have taken days, so its checkpoint is never given up unasked.
    if (!saved && this.request.kind === 'pretrain') throw new KiremeError(located(path, REFUSED));
    if (this.noted || (saved && existsSync(this.pathOf(this.stage + 1)!))) return saved;
    const percent = saved && Math.floor((100 * saved.steps) / steps);
    const [en, ja] = this.stage ? [` of stage ${this.stage + 1}`, `第 ${this.stage + 1} 段階の `] : ['', ''];
    const resuming = {
      en: `Resuming from the checkpoint at ${percent}%${en}.`,
      ja: `${ja}${percent}% のチェックポイントから再開します。`,
    };
    this.report({ type: 'note', text: saved ? resuming : UNUSABLE });
    this.noted = true;
    return saved;
  }

  /** In a long request the end of a stage is always saved, so that the stage need not be run again. */
  isDue(isEnd: boolean): boolean {
    const { checkpoint, checkpointSeconds = 60 } = this.request;
    return (
      !!checkpoint && performance.now() - (isEnd ? this.began : this.savedAt) >= 1000 * checkpointSeconds
    );
  }

  save({ sections, ...progress }: Checkpoint): void {
    const path = this.pathOf(this.stage);
    if (!path) return;
    const network: Header = { kind: 'checkpoint', progress: { ...progress, run: this.run } };
    replaceFile(path, encodeModel({ info: NO_GOLD, network, classNames: [], sections }));
    this.savedAt = performance.now();
  }

  /** Worked out only once there is a checkpoint, since quick runs have none. */
  private get run(): string {
    return (this.fingerprint ??= fingerprintOf(this.request));
  }

  private pathOf(stage: number): string | undefined {
    const { checkpoint } = this.request;
    return checkpoint && stage ? `${checkpoint}.${stage}` : checkpoint;
  }

  private read(path: string): Checkpoint | undefined {
    try {
      const { network, sections } = decodeModel(readFileSync(path));
      const { run, steps = 0, evaluations = [] } = (network as Header).progress ?? {};
      return run === this.run ? { steps, evaluations, sections } : undefined;
    } catch (error) {
      if (error instanceof KiremeError) return undefined;
      throw error;
    }
  }
}
