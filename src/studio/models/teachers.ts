import { statSync } from 'node:fs';
import { problemError, readChunks } from '../../formats/bytes/lines.ts';
import { standardOf } from '../../formats/writing/traits.ts';
import type { CorpusSentence, ReadOptions } from '../../formats/types.ts';
import { MAGIC } from '../../model/file.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import type { Standard } from '../../text/corpus.ts';
import { countDecided, overlay } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import type { Silver } from '../../training/semi-supervised/types.ts';
import { readModelFile } from './bytes.ts';
import { starterFor } from './starter.ts';
import type { RawText } from './raw-text.ts';
import { startingPoint } from './start.ts';
import { holdsDistributions, readDistributions } from './distributions.ts';

const NO_CUTS = {
  en: "This holds no cuts, so it cannot teach. Give a model, a file of distributions or an analyser's output to --teacher, and raw text to --text.",
  ja: '区切りの情報がないため、教師にできません。--teacher にはモデル、確率分布のファイル、解析器の出力のどれかを、生テキストは --text に指定してください。',
};

export function isModelFile(path: string): boolean {
  if (path === '-' || !statSync(path).isFile()) return false;
  const [head] = readChunks(path);
  return path.endsWith('.kmodel') || head?.toString('latin1', 0, MAGIC.length) === MAGIC;
}

/** The model that a teacher's name stands for. Null for a teacher from elsewhere. */
export async function modelTeacher(
  project: Project | null,
  name: string,
  standard: Standard = 'juman',
): Promise<{ bytes: Uint8Array; model: Model } | null> {
  if (name !== 'starter' && name !== 'current') return isModelFile(name) ? readModelFile(name) : null;
  const bytes = project
    ? (await startingPoint(project, { from: name })).bytes
    : name === 'starter' && starterFor(standard);
  if (bytes) return { bytes, model: await loadModel(bytes) };
  throw new KiremeError({
    en: `There is no ${name} model here. Name a model file, or a project with --project.`,
    ja: `${name} にあたるモデルがありません。モデルファイルか、--project でプロジェクトを指定してください。`,
  });
}

/** Hands `take` each sentence of a file of distributions or of an analyser's output. Returns their word standard. */
export function readViews(
  path: string,
  raw: RawText,
  options: ReadOptions,
  take: (view: Silver, sentence?: CorpusSentence) => void,
): Standard | undefined {
  if (path !== '-' && statSync(path).isFile() && holdsDistributions(path, options.encoding)) {
    for (const view of readDistributions(path, options.encoding)) take(view);
    return undefined;
  }
  let standard: Standard | undefined;
  let count = 0;
  for (const sentence of raw.read([path], options)) {
    const { text, gaps: own, filled } = sentence;
    const gaps = filled ? overlay(own ?? filled, filled) : own;
    if (!gaps || !countDecided(gaps)) continue;
    if (++count <= 100) standard ??= standardOf(sentence);
    take({ text, gaps }, sentence);
  }
  if (!count) throw problemError({ path, text: NO_CUTS });
  return standard;
}
