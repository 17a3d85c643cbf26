import type { NetworkHeader } from '../../file.ts';
import type { TableShape } from '../window/table.ts';

export interface LstmLayer {
  /** Units in each direction. Like the embeddings' width, a multiple of 16. */
  width: number;
  /** Whether it reads the embeddings, after the states of the layer below if there is one. */
  embedded: boolean;
  /** Whether the states below are added to its own. */
  residual: boolean;
}

/** Stacked bidirectional LSTM layers over character embeddings: the network of the `lstm` preset. */
export interface LstmShape extends NetworkHeader {
  kind: 'lstm';
  /** N-grams and words that add to the label scores: the window network's linear path. */
  tables?: TableShape[];
  embedding: number;
  layers: LstmLayer[];
  /** What training leaves as a language model made it: the embeddings, and so many of the lowest layers. */
  frozen: { embeddings: boolean; layers: number };
}

export const inputWidthOf = ({ embedding, layers }: LstmShape, layer: number): number =>
  (layer ? 2 * layers[layer - 1].width : 0) + (layers[layer].embedded ? embedding : 0);
