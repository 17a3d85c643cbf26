import { sectionOf, type Sections } from '../../../model/file.ts';
import { CharacterRows, DIRECTIONS, typeRowOf } from '../../../model/networks/lstm/layer.ts';
import type { LstmLayer, LstmShape } from '../../../model/networks/lstm/shape.ts';
import { KiremeError } from '../../../text/message.ts';
import { mapShapes } from '../../core/optimiser.ts';
import type { Task } from '../../core/task.ts';
import { DEFAULT_WIDTH, type LstmValues } from './descriptor.ts';
import { decodeLanguageModel, type LanguageModelFile } from './files.ts';
import { embeddingWidth, lstmShapes, randomValues } from './network.ts';

/** A network, and those of its weights that it does not learn from scratch. */
type Origin = [shape: LstmShape, weights: Sections];

const stack = (layers: number, width: number): LstmLayer[] =>
  Array.from({ length: layers }, (_, i) => ({ width, embedded: !i, residual: i > 0 }));

/**
 * The embeddings and the lowest layers of a language model. There an upper layer reads its own direction only; in a
 * segmenter it reads both, so it gets zeros for the other, and starts by computing what it did.
 */
function lowest({ network: { width }, sections }: LanguageModelFile, layers: number): Sections {
  const { alphabet, characters, types } = sections;
  const taken: Sections = { alphabet, characters, types };
  const block = width * 4 * width;
  for (let i = 0; i < layers; i++) {
    DIRECTIONS.forEach((direction, side) => {
      const name = `layer${i}.${direction}`;
      const weights = sectionOf(sections, `${name}.weights`, Float32Array);
      taken[`${name}.bias`] = sections[`${name}.bias`];
      if (!i) return void (taken[`${name}.weights`] = weights);
      const widened = (taken[`${name}.weights`] = new Float32Array(3 * block));
      widened.set(weights.subarray(0, block), side * block);
      widened.set(weights.subarray(block), 2 * block);
    });
  }
  return taken;
}

function fromLanguageModel(model: LanguageModelFile, options: LstmValues): Origin {
  const { embedding, layers: depth, width: breadth } = model.network;
  const { transfer = 'fine-tune' } = options;
  const origin = (layers: LstmLayer[], taken: number, frozen: boolean): Origin => [
    { kind: 'lstm', embedding, layers, frozen: { embeddings: frozen, layers: frozen ? taken : 0 } },
    lowest(model, taken),
  ];
  if (transfer === 'fine-tune') {
    const { layers = depth, width = breadth } = options;
    if (layers <= depth && width === breadth) return origin(stack(layers, width), layers, false);
    throw new KiremeError({
      en: `Fine-tuning keeps the language model's layers, and it has ${depth} of width ${breadth}. Leave the size out, or pretrain a model of that size.`,
      ja: `追加学習では言語モデルの層をそのまま使います。この言語モデルは幅 ${breadth} の ${depth} 層です。大きさの指定を外すか、その大きさで事前学習してください。`,
    });
  }
  const { layers = transfer === 'embeddings' ? 2 : 1, width = DEFAULT_WIDTH } = options;
  const own = stack(layers, width);
  if (transfer === 'embeddings') return origin(own, 0, true);
  own[0].embedded = transfer === 'joined';
  return origin([...stack(depth, breadth), ...own], depth, true);
}

function originOf(options: LstmValues): Origin {
  const { languageModel, layers = 2, width = DEFAULT_WIDTH } = options;
  if (languageModel) return fromLanguageModel(decodeLanguageModel(languageModel), options);
  const frozen = { embeddings: false, layers: 0 };
  return [{ kind: 'lstm', embedding: embeddingWidth(width), layers: stack(layers, width), frozen }, {}];
}

/** Takes what a parent or a language model has, and draws the rest. */
export function initialNetwork({ parent, options = {}, examples, random }: Task) {
  const [shape, given] = parent ? [parent.network as LstmShape, parent.sections] : originOf(options);
  const known = given.alphabet ? sectionOf(given, 'alphabet', Uint32Array) : new Uint32Array();
  const all = new Set(known);
  if (!shape.frozen.embeddings) for (const { cells } of examples) for (const cell of cells) all.add(cell);
  const characters = new CharacterRows(Uint32Array.from(all));
  const shapes = lstmShapes(shape, characters.size);
  const weights = mapShapes(shapes, (size, name) => given[name] ?? randomValues(size, name, random));
  if (given.characters) {
    const { embedding } = shape;
    const table = (weights.characters = new Float32Array(characters.size * embedding));
    table.set(given.characters);
    // A new character starts as an unknown one, which is how it was read.
    for (const cell of characters.characters.subarray(known.length)) {
      const unknown = typeRowOf(cell) * embedding;
      table.copyWithin(characters.rowOf(cell) * embedding, unknown, unknown + embedding);
    }
  }
  return { shape, characters, weights };
}
