import { type AnyKernel, Kernel, type Region } from './kernel.ts';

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

/** A lexicon of assembly/base/lexicon.ts, as a trainer holds it. */
export class Lexicon {
  readonly handle: number;
  /** Start, length and value of each word that `find` found, in order of start and then length. */
  readonly matches: Region<Int32Array>;
  private readonly cells: Region<Uint32Array>;

  constructor(
    units: Uint16Array,
    private readonly kernel: AnyKernel = new Kernel(),
  ) {
    this.handle = kernel.run.newLexicon(kernel.copy(units).at, units.length);
    this.matches = kernel.regionAt(Int32Array, kernel.run.matchesOf(this.handle), BLOCK * LONGEST_WORD * 3);
    this.cells = kernel.reserve(Uint32Array, BLOCK + LONGEST_WORD + 1);
  }

  /** Finds the words that start in a block of cells, which may run on for a word's length. Returns how many. */
  find(cells: Uint32Array): number {
    const taken = cells.subarray(0, BLOCK + LONGEST_WORD);
    this.cells.view.set(taken);
    this.cells.view[taken.length] = 0;
    return this.kernel.run.findInLexicon(this.handle, this.cells.at, Math.min(BLOCK, taken.length));
  }

  get(key: string): number | undefined {
    if (key.length > LONGEST_WORD) return undefined;
    const cells = this.cells.view;
    for (let i = 0; i < key.length; i++) cells[i] = key.charCodeAt(i);
    const value = this.kernel.run.getFromLexicon(this.handle, this.cells.at, key.length);
    return value < 0 ? undefined : value;
  }
}
