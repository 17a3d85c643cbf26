import { decodeModel, encodeModel, type ModelFile, type Sections } from '../../../model/file.ts';
import type { CharacterRows } from '../../../model/networks/lstm/layer.ts';
import { KiremeError } from '../../../text/message.ts';
import type { LanguageModelShape } from './language-model.ts';

/** A language model travels in the container of a model file. A checkpoint adds Adam's state and `progress`. */
export interface LanguageModelFile extends ModelFile {
  network: LanguageModelShape & { progress?: { run: string; steps: number } };
}

export const encodeLanguageModel = (
  network: LanguageModelFile['network'],
  { characters }: CharacterRows,
  sections: Sections,
): Uint8Array =>
  encodeModel({
    // It has seen no gold, and so follows no standard.
    info: { preset: 'lstm', standard: 'custom', sentences: 0, dictionaryWords: 0 },
    network,
    classNames: [],
    sections: { alphabet: characters, ...sections },
  });

export function decodeLanguageModel(bytes: Uint8Array): LanguageModelFile {
  const file = decodeModel(bytes);
  if (file.network.kind === 'language-model') return file as LanguageModelFile;
  throw new KiremeError({
    en: 'This model segments, and is no language model. Name a file that kireme pretrain wrote, or give this one to --from.',
    ja: 'これは単語分割のモデルで、言語モデルではありません。kireme pretrain で作ったファイルを指定するか、このファイルを --from に指定してください。',
  });
}
