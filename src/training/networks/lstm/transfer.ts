import { type ModelFile, sectionOf, type Sections } from '../../../model/file.ts';
import type { LstmLayer, LstmShape } from '../../../model/networks/lstm/shape.ts';
import { CharacterRows, DIRECTIONS, typeRowOf } from '../../../model/networks/lstm/layer.ts';
import { KiremeError } from '../../../text/message.ts';
import type { Random } from '../../../text/random.ts';
import type { LanguageModelFile } from './files.ts';
import { embeddingWidth, randomValues } from './initial.ts';
import { type Start, taggerShapes } from './tagger.ts';
import { DEFAULT_WIDTH, type LstmOptions, type LstmSize } from './types.ts';

// Where a tagger's weights come from. `texts` are the cells that it will be trained on.

const stack = (layers: number, width: number): LstmLayer[] =>
  Array.from({ length: layers }, (_, i) => ({ width, embedded: !i, residual: i > 0 }));

/** Takes what `given` has, and draws the rest. A new character starts as an unknown one, which is how it was read. */
function complete(shape: LstmShape, given: Sections, texts: Uint32Array[], random: Random): Start {
  const known = given.alphabet ? sectionOf(given, 'alphabet', Uint32Array) : new Uint32Array();
  const all = new Set(known);
  if (!shape.frozen.embeddings) for (const cells of texts) for (const cell of cells) if (cell) all.add(cell);
  const characters = new CharacterRows(Uint32Array.from(all));
  const values: Sections = {};
  for (const [name, size] of Object.entries(taggerShapes(shape, characters.size))) {
    values[name] = given[name] ?? randomValues(name, size, random);
  }
  if (given.characters) {
    const { embedding } = shape;
    const table = (values.characters = new Float32Array(characters.size * embedding));
    table.set(given.characters);
    for (const cell of characters.characters.subarray(known.length)) {
      table.copyWithin(
        characters.rowOf(cell) * embedding,
        typeRowOf(cell) * embedding,
        (typeRowOf(cell) + 1) * embedding,
      );
    }
  }
  return { shape, characters, values };
}

export function fromScratch(
  { layers = 2, width = DEFAULT_WIDTH }: LstmSize,
  texts: Uint32Array[],
  random: Random,
): Start {
  const frozen = { embeddings: false, layers: 0 };
  return complete(
    { kind: 'lstm', embedding: embeddingWidth(width), layers: stack(layers, width), frozen },
    {},
    texts,
    random,
  );
}

export const fromParent = ({ network, sections }: ModelFile, texts: Uint32Array[], random: Random): Start =>
  complete(network as LstmShape, sections, texts, random);

/**
 * The embeddings and the lowest layers of a language model. There an upper layer reads its own direction only; in a
 * tagger it reads both, so it gets zeros for the other, and starts by computing what it did.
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

export function fromLanguageModel(
  model: LanguageModelFile,
  options: LstmOptions,
  texts: Uint32Array[],
  random: Random,
): Start {
  const { embedding, layers: depth, width: breadth } = model.network;
  const { transfer = 'fine-tune' } = options;
  const start = (layers: LstmLayer[], taken: number, frozen: boolean) => {
    const shape: LstmShape = {
      kind: 'lstm',
      embedding,
      layers,
      frozen: { embeddings: frozen, layers: frozen ? taken : 0 },
    };
    return complete(shape, lowest(model, taken), texts, random);
  };
  if (transfer === 'fine-tune') {
    const { layers = depth, width = breadth } = options;
    if (layers <= depth && width === breadth) return start(stack(layers, width), layers, false);
    throw new KiremeError({
      en: `Fine-tuning keeps the language model's layers, and it has ${depth} of width ${breadth}. Leave the size out, or pretrain a model of that size.`,
      ja: `ファインチューニングでは言語モデルの層をそのまま使います。この言語モデルは幅 ${breadth} の ${depth} 層です。大きさの指定を外すか、その大きさで事前学習してください。`,
    });
  }
  const { layers = transfer === 'embeddings' ? 2 : 1, width = DEFAULT_WIDTH } = options;
  const own = stack(layers, width);
  if (transfer === 'embeddings') return start(own, 0, true);
  own[0].embedded = transfer === 'joined';
  return start([...stack(depth, breadth), ...own], depth, true);
}
