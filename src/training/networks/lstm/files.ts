import { decodeModel, type ModelFile, type NetworkHeader } from '../../../model/file.ts';
import { KiremeError } from '../../../text/message.ts';

/** A forward and a backward character language model, which share their embeddings and their softmax. */
export interface LanguageModelShape extends NetworkHeader {
  kind: 'language-model';
  embedding: number;
  width: number;
  layers: number;
}

/** A language model travels in the container of a model file. */
export type LanguageModelFile = ModelFile & { network: LanguageModelShape };

export function decodeLanguageModel(bytes: Uint8Array): LanguageModelFile {
  const file = decodeModel(bytes);
  if (file.network.kind === 'language-model') return file as LanguageModelFile;
  throw new KiremeError({
    en: 'This model segments, and is no language model. Choose a file that pretraining made, or give this one as "Start from".',
    ja: 'これは単語分割のモデルで、言語モデルではありません。事前学習で作ったファイルを選ぶか、このファイルを「元にするモデル」に指定してください。',
    cli: 'This model segments, and is no language model. Name a file that kireme pretrain wrote, or give this one to --from.',
  });
}
