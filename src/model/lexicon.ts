import { type AnyKernel, Kernel, type Region } from './kernel.ts';
import { indexKeys } from './key-index.ts';

// A lexicon maps keys (see `keyOf`) to numbers. It is a minimal acyclic automaton in 16-bit units, used just as it
// lies in the model file. A state is its value (two units; -1 where no word ends), its number of edges, their sorted
// labels, and their targets (two units each). The last two units point at the root.

/** Longer words are left out. */
export const LONGEST_WORD = 24;
/** The most cells that the kernel takes at a time. */
export const BLOCK = 2048;

const read32 = (units: Uint16Array, at: number): number => units[at] | (units[at + 1] << 16);

/** @param isDistinct No two values are equal, so that it is no use looking for equal states. */
export function buildLexicon(entries: ReadonlyMap<string, number>, isDistinct = false): Uint16Array {
  const keys = [...entries.keys()].filter((key) => key && key.length <= LONGEST_WORD).sort();
  const units: number[] = [];
  // Equal states are stored once, so verbs share their endings.
  const states = new Map<string, number>();

  function add(from: number, to: number, depth: number): number {
    const value = keys[from]?.length === depth ? entries.get(keys[from++])! : -1;
    const state = [value & 0xffff, value >>> 16, 0];
    const targets: number[] = [];
    while (from < to) {
      const label = keys[from].charCodeAt(depth);
      const first = from;
      while (from < to && keys[from].charCodeAt(depth) === label) from++;
      const target = add(first, from, depth + 1);
      state[2]++;
      state.push(label);
      targets.push(target & 0xffff, target >>> 16);
    }
    for (const unit of targets) state.push(unit);
    if (depth && !isDistinct) {
      const signature = String.fromCharCode(...state);
      const same = states.get(signature);
      if (same !== undefined) return same;
      states.set(signature, units.length);
    }
    for (const unit of state) units.push(unit);
    return units.length - state.length;
  }

  const root = add(0, keys.length, 0);
  units.push(root & 0xffff, root >>> 16);
  return new Uint16Array(units);
}

const rootOf = (units: Uint16Array): number => read32(units, units.length - 2);
const edgesOf = (units: Uint16Array, state: number): number => units[state + 2];
const targetOf = (units: Uint16Array, state: number, edge: number): number =>
  read32(units, state + 3 + edgesOf(units, state) + 2 * edge);

/** The inverse of `buildLexicon`. */
export function entriesOf(units: Uint16Array): Map<string, number> {
  const entries = new Map<string, number>();
  function visit(state: number, key: string): void {
    if (read32(units, state) >= 0) entries.set(key, read32(units, state));
    for (let edge = 0; edge < edgesOf(units, state); edge++)
      visit(targetOf(units, state, edge), key + String.fromCharCode(units[state + 3 + edge]));
  }
  visit(rootOf(units), '');
  return entries;
}

export class Lexicon {
  /** Start, length and value of each word that `find` found, in order of start and then length. */
  readonly matches: Region<Int32Array>;
  private readonly cells: Region<Uint32Array>;
  /** Finds the words that start in so many of `cells`. */
  private readonly walk: (count: number) => number;

  constructor(units: Uint16Array, kernel: AnyKernel = new Kernel()) {
    const root = rootOf(units);
    let pairs = 0;
    for (let edge = 0; edge < edgesOf(units, root); edge++)
      pairs += edgesOf(units, targetOf(units, root, edge));
    const { at } = kernel.copy(units);
    const singles = kernel.reserve(Int32Array, 0x10000).at;
    const keys = kernel.reserve(Uint32Array, pairs);
    const states = kernel.reserve(Uint32Array, pairs).at;
    kernel.run.indexStarts(at, root, singles, keys.at, states);
    const { buckets, mask } = indexKeys(kernel, keys);

    const scratch = kernel.reserve(Int32Array, BLOCK * 4 * (1 + LONGEST_WORD)).at;
    this.cells = kernel.reserve(Uint32Array, BLOCK + LONGEST_WORD + 1);
    this.matches = kernel.reserve(Int32Array, BLOCK * LONGEST_WORD * 3);
    this.walk = (count) =>
      kernel.run.findWords(
        at,
        singles,
        buckets,
        mask,
        states,
        this.cells.at,
        count,
        scratch,
        this.matches.at,
      );
  }

  /** Finds the words that start in a block of cells, which may run on for a word's length. Returns how many. */
  find(cells: Uint32Array): number {
    const taken = cells.subarray(0, BLOCK + LONGEST_WORD);
    this.cells.view.set(taken);
    this.cells.view[taken.length] = 0;
    return this.walk(Math.min(BLOCK, taken.length));
  }

  get(key: string): number | undefined {
    if (key.length > LONGEST_WORD) return undefined;
    const cells = this.cells.view;
    for (let i = 0; i <= key.length; i++) cells[i] = key.charCodeAt(i) || 0;
    const last = 3 * (this.walk(1) - 1);
    return this.matches.view[last + 1] === key.length ? this.matches.view[last + 2] : undefined;
  }
}
