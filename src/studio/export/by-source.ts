import { FORMATS } from '../../formats/registry.ts';
import { type CorpusSentence, type Encoding, FORMAT_NAMES, type FormatName } from '../../formats/types.ts';
import { type FileContents, writeFiles } from '../../formats/write.ts';
import type { Model } from '../../model/types.ts';
import { annotationsOf } from '../../project/annotations.ts';
import { type Document, listDocuments, listFiles, type StoredFile } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { labelOf, type Sentence, sentencesOf, setAside } from '../../project/sentences.ts';
import { predecessorsOf } from '../../project/successions.ts';
import { type Gaps, isComplete, wordsOf } from '../../text/gaps.ts';
import { votesOfKind } from '../../text/gold.ts';
import type { Ledger } from './ledger.ts';
import { toCorpusSentence } from './sentences.ts';

/** Writes each imported file again as it now stands, and `changes.tsv`. */
export function writeSources(
  project: Project,
  ledger: Ledger,
  asked: { format?: FormatName; encoding?: Encoding },
  fill: Model | null,
): void {
  const changes = [['id', 'change', 'before', 'after']];
  const source = new Lookahead(inOrder(project));
  const names = new Set(['changes.tsv', 'manifest.json']);

  function* outgoing(file: StoredFile, format: FormatName): Generator<[Sentence, CorpusSentence]> {
    for (const [sentence, document] of source.while(([{ fileId }]) => fileId === file.id)) {
      const one = toCorpusSentence(project, sentence, document, format, fill);
      if (!one) continue;
      const change = changeTo(project, sentence, one);
      if (change) changes.push([labelOf(sentence), ...change]);
      yield [sentence, one];
    }
  }

  function* contents(): Generator<FileContents> {
    const files = new Map(listFiles(project).map((file) => [file.id, file]));
    while (source.next) {
      const file = files.get(source.next[0].fileId)!;
      const format = asked.format ?? FORMAT_NAMES.find((name) => name === file.format) ?? 'raw';
      const sentences = new Lookahead(outgoing(file, format));
      if (!sentences.next) continue;
      const wanted = format === file.format ? file.name : file.name + FORMATS[format].suffix;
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

  ledger.add(writeFiles(contents(), ledger.folder));
  for (const sentence of setAside(project)) {
    changes.push([
      labelOf(sentence),
      sentence.state === 'excluded' ? 'excluded' : 'replaced',
      spell(sentence.text, importedGaps(project, sentence)),
      '',
    ]);
  }
  ledger.writeText('changes.tsv', changes.map((row) => `${row.map(toCell).join('\t')}\n`).join(''));
}

function* inOrder(project: Project): Generator<[Sentence, Document]> {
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

const importedGaps = (project: Project, { id }: Sentence): Gaps | undefined =>
  votesOfKind(annotationsOf(project, id), 'imported')[0]?.gaps;

const spell = (text: string, gaps: Gaps | undefined) =>
  gaps !== undefined && isComplete(gaps) ? wordsOf({ text, gaps }).join('|') : text;

function changeTo(
  project: Project,
  sentence: Sentence,
  { text, gaps, filled }: CorpusSentence,
): string[] | null {
  const after = spell(text, filled ?? gaps);
  if (predecessorsOf(project, sentence.id).length) return ['new', '', after];
  if (gaps === undefined) return null;
  const annotations = annotationsOf(project, sentence.id);
  const before = votesOfKind(annotations, 'imported')[0]?.gaps;
  if (filled !== undefined) return ['filled by the model', spell(text, before), after];
  if (before !== gaps) return [before === undefined ? 'annotated' : 'words', spell(text, before), after];
  return annotations.some(
    ({ kind, attributes }) => kind !== 'imported' && kind !== 'suggestion' && attributes,
  )
    ? ['attributes', after, after]
    : null;
}

/** A spreadsheet takes a leading = + - or @ for a formula, and a leading quote for the start of a quoted field. */
function toCell(text: string): string {
  const line = text.replace(/[\t\r\n]/g, (character) => JSON.stringify(character).slice(1, -1));
  return /^[=+\-@"]/.test(line) ? `'${line}` : line;
}
