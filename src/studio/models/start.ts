import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { KiremeError } from '../../text/message.ts';
import { activeBytes, bytesOfRun, readModelFile } from './bytes.ts';
import { activeRun, type RunSettings } from './runs.ts';

/** The model that a run starts from, if any. */
export interface Start {
  from: string;
  bytes?: Uint8Array;
  model?: Model;
  /** The starter, where it was wanted but is another preset's network. */
  passedOver?: Uint8Array;
}

export async function startingPoint(project: Project, { from, preset }: RunSettings): Promise<Start> {
  if (from === 'scratch') return { from };
  if (from !== undefined && from !== 'starter' && from !== 'current')
    return { from, ...(await readModelFile(from)) };
  const bytes = from === 'current' ? activeBytes(project) : bytesOfRun(project, null);
  if (!bytes && from) {
    throw new KiremeError({
      en: "There is no starter model for this project's word standard. Train from scratch, or from a model file.",
      ja: 'このプロジェクトの単語基準には初期モデルがありません。ゼロから学習するか、モデルファイルを指定してください。',
    });
  }
  const model = bytes && (await loadModel(bytes));
  if (!model) return { from: 'scratch' };
  if (!from && preset && preset !== model.info.preset) return { from: 'scratch', passedOver: bytes };
  return { from: from ?? 'starter', bytes, model };
}

/** The model to beat. Whoever names another start than the starter has asked to leave the starter behind. */
export async function rivalOf(project: Project, start: Start): Promise<Model | null> {
  if (start.from === 'current') return start.model!;
  if (activeRun(project)) return loadModel(activeBytes(project));
  if (start.passedOver) return loadModel(start.passedOver);
  return start.from === 'starter' ? start.model! : null;
}
