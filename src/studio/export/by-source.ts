// Writes each imported file again as it now stands, and `changes.tsv`.
import { withMark } from '../../formats/common/name-marks.ts';
import { FORMATS } from '../../formats/corpora/registry.ts';
import { MANIFEST } from '../../formats/recognition/manifest.ts';
import {
  type CorpusSentence,
  type Encoding,
  FORMAT_NAMES,
  type FormatName,
  type TableLayout,
} from '../../formats/types.ts';
import type { FileShape } from '../../formats/writing/output.ts';
import { TRAITS } from '../../formats/writing/traits.ts';
import { type FileContents, writeFiles } from '../../formats/writing/write.ts';
import {
  type Document,
  getDocument,
  listDocuments,
  listFiles,
  type StoredFile,
} from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import {
  labelOf,
  type ListedSentence,
  type Sentence,
  sentencesOf,
  setAside,
} from '../../project/sentences.ts';
import { tablesOf } from '../../project/tables.ts';
import { countDecided } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { changeRow, CHANGES_HEADER, leftOutRow, setAsideRow } from './changes.ts';
import { type Fill, filledBy } from './fill.ts';
import type { Ledger } from './ledger.ts';
import { admitted, type Leaving } from './sentences.ts';
import { type StoredTable, writeTables } from './source-tables.ts';

const CHANGES = 'changes.tsv';
/** Their specifications, or Kireme's own XML declaration, allow nothing else. */
const ALWAYS_UTF8: FormatName[] = ['jsonl', 'conllu', 'bccwj-xml'];

const ONLY_IN_CHANGES: Message = {
  en: `Raw text cannot hold words, so those of its annotated sentences are only in ${CHANGES}. To have them in the files, choose a format such as words or jsonl.`,
  ja: `生テキストには切れ目を書けないため、注釈した文の語は ${CHANGES} にだけ書き出します。ファイルに含めるには、words や jsonl などの形式を選んでください。`,
  cli: `Raw text cannot hold words, so those of its annotated sentences are only in ${CHANGES}. To have them in the files, add --format words or --format jsonl.`,
};
const UNFINISHED: Message = {
  en: `Unfinished and skipped sentences are missing from their files, and are listed in ${CHANGES}. Choose jsonl, or let the model fill in the rest, to keep them.`,
  ja: `未完了の文と保留した文はファイルに含まれず、${CHANGES} に載せます。含めるには、jsonl を選ぶか、残りをモデルで補ってください。`,
  cli: `Unfinished and skipped sentences are missing from their files, and are listed in ${CHANGES}. Keep them with --format jsonl or --fill model.`,
};
const UNREAD: Message = {
  en: 'What could not be read when the file was imported is missing from it.',
  ja: '取り込み時に読めなかった箇所は、ファイルに含まれません。',
};
const RESPACED: Message = {
  en: 'Words that came divided by a mark such as | are divided by spaces.',
  ja: '「|」などの記号で区切られていた語は、半角スペースで区切って書き出します。',
};
const RECODED: Message = {
  en: 'This format is written in UTF-8, whatever the encoding of the imported file was.',
  ja: 'この形式は、取り込んだファイルの文字コードにかかわらず UTF-8 で書き出します。',
};

interface Asked {
  format?: FormatName;
  encoding?: Encoding;
}

class SourceWriter {
  private readonly source: Lookahead<[ListedSentence, Document]>;
  private readonly names = new Set([CHANGES, MANIFEST]);

  constructor(
    private readonly project: Project,
    private readonly ledger: Ledger,
    private readonly asked: Asked,
    private readonly fill: Fill | null,
    private readonly writeChange: (row: string) => void,
  ) {
    this.source = new Lookahead(inOrder(project));
  }

  /** With all that is known of each, finished or not. */
  private whole(sentences: Iterable<[ListedSentence, Document]>, format: FormatName): Generator<Leaving> {
    return filledBy(
      this.fill,
      format,
      admitted(this.project, sentences, format === 'raw' ? 'jsonl' : format, true),
      this.ledger,
    );
  }

  /** The sentences of a file that its format can hold. A table's rows hold any. */
  private *sentences(file: StoredFile, format: FormatName, isTable = false): Generator<Leaving> {
    const { project, ledger } = this;
    for (const one of this.whole(
      this.source.while(([{ fileId }]) => fileId === file.id),
      format,
    )) {
      const { sentence, outgoing, unfinished } = one;
      const isBare = unfinished && outgoing.filled === undefined && !countDecided(outgoing.gaps!);
      const holds = isTable || format === 'raw' || format === 'jsonl' || (TRAITS[format].partial && !isBare);
      if (unfinished && outgoing.filled === undefined && !holds) {
        this.writeChange(leftOutRow(sentence));
        ledger.lose(UNFINISHED, labelOf(sentence));
        continue;
      }
      if (isBare) delete outgoing.gaps;
      this.writeChange(changeRow(project, sentence, outgoing));
      if (format === 'raw' && !isBare) ledger.lose(ONLY_IN_CHANGES, labelOf(sentence));
      const { text, split, id, generatedIds, document, genre } = outgoing;
      yield format === 'raw' ? { ...one, outgoing: { text, split, id, generatedIds, document, genre } } : one;
    }
  }

  private shape(file: StoredFile, wanted: string, needsUtf8 = false): FileShape {
    let name = wanted;
    // Two imports may have brought files of one name, and a mark is added only once the file is written.
    const key = () => withMark(name, undefined).toLowerCase();
    for (let copy = 2; this.names.has(key()); copy++) name = `${copy}/${wanted}`;
    this.names.add(key());
    if (file.unread) this.ledger.lose(UNREAD, name, file.unread);
    const encoding = this.asked.encoding ?? (needsUtf8 ? 'utf-8' : (file.encoding as Encoding));
    if (!this.asked.encoding && encoding !== file.encoding) this.ledger.lose(RECODED, name);
    const isSame = encoding === file.encoding && !needsUtf8;
    return {
      name,
      encoding,
      bom: isSame ? file.bom === 1 : undefined,
      newline: file.newline === '\r\n' && !needsUtf8 ? '\r\n' : '\n',
    };
  }

  private writeTables(file: StoredFile, tables: StoredTable[]): void {
    const { project, ledger } = this;
    const own = new Map<number, CorpusSentence>();
    function* remembered(sentences: Iterable<Leaving>) {
      for (const one of sentences) {
        const { text, gaps, filled } = one.outgoing;
        own.set(one.sentence.id, { text, gaps, filled });
        yield one;
      }
    }
    Array.from(ledger.pass(remembered(this.sentences(file, 'words', true))), () => 0);
    // A row may be one that an earlier version of the table brought.
    const earlier = (sentence: Sentence) => {
      const listed = { ...sentence, ordinal: 0, annotated: true, splitGiven: false };
      return [...this.whole([[listed, getDocument(project, sentence.documentId)]], 'words')][0].outgoing;
    };
    writeTables(
      project,
      ledger,
      file,
      tables,
      this.shape(file, file.name),
      (sentence) => own.get(sentence.id) ?? earlier(sentence),
    );
  }

  *files(): Generator<FileContents> {
    const { project, ledger, source, asked } = this;
    const files = new Map(listFiles(project).map((file) => [file.id, file]));
    while (source.next) {
      const file = files.get(source.next[0].fileId)!;
      const tables = tablesOf<TableLayout>(project, file.id);
      if (tables.length && (asked.format ?? 'words') === 'words') {
        this.writeTables(file, tables);
        continue;
      }
      const format = asked.format ?? FORMAT_NAMES.find((name) => name === file.format) ?? 'raw';
      const sentences = new Lookahead(this.sentences(file, format));
      if (!sentences.next) continue;
      // Release 0.1.0 kept only a table's column, which does not leave as a table.
      const isSame = format === file.format && !tables.length && !/\.csv$/i.test(file.name);
      // What a model once made in the file was not imported as gold, and is not in it now.
      const plain = withMark(file.name, undefined);
      const name = isSame
        ? plain
        : plain.replace(/(?<=[^/])\.[a-z][a-z\d]{0,5}$/i, '') + FORMATS[format].suffix;
      if (file.wordSeparator && format === 'words') ledger.lose(RESPACED, name);
      const shape = this.shape(file, name, !isSame && ALWAYS_UTF8.includes(format));
      yield { format, ...shape, sentences: ledger.pass(sentences.while(() => true)) };
    }
  }
}

export function writeSources(project: Project, ledger: Ledger, asked: Asked, fill: Fill | null): void {
  ledger.writeText(CHANGES, (write) => {
    write(CHANGES_HEADER);
    const files = new SourceWriter(project, ledger, asked, fill, write).files();
    ledger.add(writeFiles(files, ledger.folder, ledger.writeOptions));
    for (const sentence of setAside(project)) write(setAsideRow(project, sentence));
  });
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
