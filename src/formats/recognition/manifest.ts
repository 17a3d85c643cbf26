// What `manifest.json` in one of Kireme's exports says of the files beside it.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { markInName } from '../common/name-marks.ts';
import { FORMATS } from '../corpora/registry.ts';
import {
  type Encoding,
  ENCODINGS,
  FORMAT_NAMES,
  type FormatName,
  type InputFormatName,
  isRawFormat,
  type SourceFile,
  type Supplied,
  type WrittenFile,
} from '../types.ts';

export const MANIFEST = 'manifest.json';

interface Manifest {
  folder: string;
  format?: FormatName;
  encoding?: Encoding;
  layout?: unknown;
  supplied?: Supplied;
  isFirstRelease: boolean;
  /** Earlier exports did not say in their files' names what a model made. */
  marksNames: boolean;
  /** The bytes of each file that the export wrote, by its name. */
  sizes: Map<string, number>;
}

/** What an export says of one of its files. */
export interface Exported extends Omit<Manifest, 'folder' | 'sizes'> {
  /** Whether any words in it are those of the export, and were not added to its raw text since. */
  isOwn: boolean;
}

/** Undefined if the folder has none, or has another program's. */
export function readManifest(folder: string): Manifest | undefined {
  try {
    const json = readFileSync(join(folder, MANIFEST), 'utf8');
    const { tool, format, encoding, layout, gold, supplied, marksNames, files } = JSON.parse(json) as Record<
      string,
      unknown
    >;
    if (!String(tool).startsWith('kireme ')) return undefined;
    return {
      folder,
      format: FORMAT_NAMES.find((name) => name === format),
      encoding: ENCODINGS.find((name) => name === encoding),
      layout,
      // In release 0.1.0 a model supplied only cuts, and the manifest had no key for it.
      supplied: gold !== false ? undefined : supplied === 'fields' ? 'fields' : 'cuts',
      isFirstRelease: tool === 'kireme 0.1.0',
      marksNames: marksNames === true,
      sizes: new Map((files as WrittenFile[]).map(({ name, bytes }) => [name, bytes])),
    };
  } catch {
    return undefined;
  }
}

/** The size that a file had when the export wrote it. Undefined if it did not. */
export const exportedSize = ({ folder, sizes }: Manifest, path: string): number | undefined =>
  sizes.get(relative(folder, path).replaceAll(sep, '/'));

/** What a file's name and its export say of who made its annotation. */
export function originOf(
  name: string,
  format: InputFormatName,
  exported?: Exported,
): Pick<SourceFile, 'exported' | 'unmarked'> {
  const own = exported?.isOwn ? exported : undefined;
  const lacksMarks = own?.isFirstRelease && (format === 'bccwj' || format === 'bccwj-luw');
  if (isRawFormat(format) || (FORMATS[format as FormatName].marksFilled && !lacksMarks))
    return { exported: own && (own.supplied ?? 'gold') };
  const unmarked = markInName(name) ?? (own?.marksNames ? undefined : own?.supplied);
  return { exported: own && (unmarked ?? 'gold'), unmarked };
}

/** Finds the export that wrote a file, whether the file was named itself or found in a folder. */
export class Exports {
  private readonly nearest = new Map<string, Manifest | undefined>();

  private above(folder: string): Manifest | undefined {
    if (!this.nearest.has(folder)) {
      const parent = dirname(folder);
      this.nearest.set(folder, readManifest(folder) ?? (parent === folder ? undefined : this.above(parent)));
    }
    return this.nearest.get(folder);
  }

  /** Its format and encoding spare a guess where a split is tiny. */
  of(path: string): Exported | undefined {
    const manifest = this.above(dirname(resolve(path)));
    const size = manifest && exportedSize(manifest, path);
    if (!manifest || size === undefined) return undefined;
    const { format, encoding, folder: _, sizes: __, ...rest } = manifest;
    if (size === statSync(path).size) return { format, encoding, ...rest, isOwn: true };
    // An editor may have saved it in another encoding, and raw text may have been divided into words.
    const kept = format === 'raw' ? undefined : format;
    return { format: kept, ...rest, isOwn: kept !== undefined };
  }
}
