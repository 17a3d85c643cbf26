import { type ModelFile, type NetworkHeader, sectionOf } from '../../file.ts';
import { Kernel } from '../../kernel.ts';
import { PaperPass, type PaperWeights, type PaperWidths } from './pass.ts';
import { Alphabet, HALF, RESERVED_ROWS, TYPE_COUNT } from './symbols.ts';
import type { Emitter } from '../../types.ts';

/** Shinohara and Yamana's network. */
export interface PaperShape extends NetworkHeader, PaperWidths {
  kind: 'paper';
}

/** A sentence's end marks and the next one's start marks. */
export const SEPARATORS = 2 * HALF;

/** Few enough for a pass to stay in the processor's cache. */
const SYMBOLS_IN_PASS = 2048;

export const weightShapes = (
  { characterWidth, typeWidth }: PaperWidths,
  characters: number,
): PaperWeights<number[]> => {
  const size = characterWidth + typeWidth;
  return {
    characters: [RESERVED_ROWS + characters, characterWidth],
    ...(typeWidth && { types: [TYPE_COUNT, typeWidth] }),
    w1: [2 * size, size],
    b1: [size],
    w2: [size, 4],
    b2: [4],
  };
};

export function mapWeights<From, To>(
  weights: PaperWeights<From>,
  change: (value: From, name: keyof PaperWeights<From>, index: number) => To,
): PaperWeights<To> {
  const entries = Object.entries(weights) as [keyof PaperWeights<From>, From][];
  return Object.fromEntries(
    entries.map(([name, value], i) => [name, change(value, name, i)]),
  ) as PaperWeights<To>;
}

/** From how often label `i` went to label `j`, at `4 * i + j`, to log probabilities. Each legal move counts once more. */
function transitionsOf(counts: Uint32Array): Float32Array {
  return Float32Array.from(counts, (count, move) => {
    const legal = (move & ~3) + 2 * ((move >> 2) & 1);
    return Math.log((count + 1) / (counts[legal] + counts[legal + 1] + 2));
  });
}

export function loadPaper({ network, sections }: Pick<ModelFile, 'network' | 'sections'>): Emitter {
  const shape = network as PaperShape;
  const alphabet = new Alphabet(sectionOf(sections, 'alphabet', Uint32Array));
  const pass = new PaperPass(new Kernel(), shape, SYMBOLS_IN_PASS);
  const shapes = weightShapes(shape, alphabet.characters.length);
  pass.load(mapWeights(shapes, (_, name) => sectionOf(sections, name, Float32Array).slice()));
  return {
    separators: SEPARATORS,
    transitions: transitionsOf(sectionOf(sections, 'transitions', Uint32Array)),
    score(cells, scores) {
      const symbols = alphabet.symbolsOf(cells);
      for (let start = 0; start + 2 * HALF < symbols.length; start += SYMBOLS_IN_PASS - 2 * HALF) {
        scores.set(pass.forward(symbols.subarray(start, start + SYMBOLS_IN_PASS)), 4 * (start + HALF));
      }
    },
  };
}
