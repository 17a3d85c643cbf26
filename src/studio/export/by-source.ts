import { MANIFEST } from '../../formats/recognition/manifest.ts';
import { FORMATS } from '../../formats/corpora/registry.ts';
import { type Encoding, FORMAT_NAMES, type FormatName } from '../../formats/types.ts';
import { type FileContents, writeFiles } from '../../formats/writing/write.ts';
import type { Model } from '../../model/types.ts';
import { type Document, listDocuments, listFiles, type StoredFile } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { type ListedSentence, sentencesOf, setAside } from '../../project/sentences.ts';
import { changeRow, CHANGES_HEADER, setAsideRow } from './changes.ts';
import type { Ledger } from './ledger.ts';
import { admitted, filledBy, type Leaving } from './sentences.ts';

const CHANGES = 'changes.tsv';

interface Asked {
  format?: FormatName;
  encoding?: Encoding;
}

/** Writes each imported file again as it now stands, and `changes.tsv`. */
export function writeSources(project: Project, ledger: Ledger, asked: Asked, fill: Model | null): void {
  ledger.writeText(CHANGES, (write) => {
    write(CHANGES_HEADER);
    ledger.add(writeFiles(contents(project, ledger, asked, fill, write), ledger.folder));
    for (const sentence of setAside(project)) write(setAsideRow(project, sentence));
  });
}

function* contents(
  project: Project,
  ledger: Ledger,
  asked: Asked,
  fill: Model | null,
  writeChange: (row: string) => void,
): Generator<FileContents> {
  const source = new Lookahead(inOrder(project));
  const names = new Set([CHANGES, MANIFEST]);

  function* outgoing(file: StoredFile, format: FormatName): Generator<Leaving> {
    const stored = source.while(([{ fileId }]) => fileId === file.id);
    for (const one of filledBy(fill, admitted(project, stored, format, fill !== null))) {
      writeChange(changeRow(project, one.sentence, one.outgoing));
      yield one;
    }
  }

  const files = new Map(listFiles(project).map((file) => [file.id, file]));
  while (source.next) {
    const file = files.get(source.next[0].fileId)!;
    const format = asked.format ?? FORMAT_NAMES.find((name) => name === file.format) ?? 'raw';
    const sentences = new Lookahead(outgoing(file, format));
    if (!sentences.next) continue;
    // What came in a CSV does not leave as one.
    const wanted =
      format === file.format && !/\.csv$/i.test(file.name) ? file.name : file.name + FORMATS[format].suffix;
    let name = wanted;
    // Two imports may have brought files of one name.
    for (let copy = 2; names.has(name.toLowerCase()); copy++) name = `${copy}/${wanted}`;
    names.add(name.toLowerCase());
    const asItCame = format === file.format && !asked.encoding;
    yield {
      format,
      name,
      encoding: asked.encoding ?? (asItCame ? (file.encoding as Encoding) : 'utf-8'),
      bom: asItCame && file.bom === 1,
      newline: asItCame && file.newline === '\r\n' ? '\r\n' : '\n',
      sentences: ledger.pass(sentences.while(() => true)),
    };
  }
}

function* inOrder(project: Project): Generator<[ListedSentence, Document]> {
  for (const document of listDocuments(project)) {
    for (const sentence of sentencesOf(project, document, {})) yield [sentence, document];
  }
}

/** An iterator whose next item can be seen before it is taken. */
class Lookahead<T> {
  next: T | undefined;

  constructor(private readonly source: Iterator<T, void>) {
    this.advance();
  }

  private advance(): void {
    this.next = this.source.next().value ?? undefined;
  }

  *while(wanted: (item: T) => boolean): Generator<T> {
    for (; this.next && wanted(this.next); this.advance()) yield this.next;
  }
}
