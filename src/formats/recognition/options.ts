import type { ReadOptions } from '../types.ts';

export type OptionName = keyof ReadOptions;

/**
 * Hands out the user's options file by file. A column chosen for a CSV must not cut up the notes beside it, so an
 * option goes only to a file that it can mean, unless it is `binding`.
 */
export class GivenOptions {
  constructor(
    readonly values: ReadOptions,
    readonly binding: ReadonlySet<OptionName> = new Set(),
    /** The options that some file has taken. */
    readonly taken = new Set<OptionName>(),
  ) {}

  take<Name extends OptionName>(
    name: Name,
    canMean: (value: NonNullable<ReadOptions[Name]>) => boolean = () => true,
  ): ReadOptions[Name] {
    const value = this.values[name];
    if (value === undefined || !(this.binding.has(name) || canMean(value))) return undefined;
    this.taken.add(name);
    return value;
  }

  /** These options under a correction, which was made for the file at hand and so binds it. */
  corrected(correction: ReadOptions): GivenOptions {
    const names = OPTION_NAMES.filter((name) => correction[name] !== undefined);
    const values = { ...this.values, ...Object.fromEntries(names.map((name) => [name, correction[name]])) };
    return new GivenOptions(values, new Set([...this.binding, ...names]));
  }

  /** Those that were given, and that no file has taken. */
  untaken(): OptionName[] {
    return OPTION_NAMES.filter((name) => this.values[name] !== undefined && !this.taken.has(name));
  }
}

const OPTION_NAMES: OptionName[] = [
  'format',
  'encoding',
  'sentences',
  'column',
  'idColumn',
  'genreColumn',
  'header',
  'sheet',
];

/** Those of a command's options that say how to read its input. */
export const readOptionsIn = (options: ReadOptions): ReadOptions =>
  Object.fromEntries(OPTION_NAMES.map((name) => [name, options[name]]));
