import { hash } from 'node:crypto';
import type { CorpusSentence, SourceFile } from '../../formats/types.ts';
import { annotationsOf, originalsOf } from '../../project/annotations.ts';
import { dutiesOf, isSealed } from '../../project/assignments.ts';
import { countDocuments, getDocument } from '../../project/documents.ts';
import { addFingerprint, IdRuns } from '../../project/fingerprints.ts';
import type { Extras, ImportRole, PendingImport } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { findSentence, type Sentence, sentencesLabelled } from '../../project/sentences.ts';
import { bySplit, type Split } from '../../text/corpus.ts';
import { countDecided, type Gaps } from '../../text/gaps.ts';
import { decisionsByAnnotator, goldOf, type LayerKind, stack, votesOfKind } from '../../text/gold.ts';
import { KiremeError } from '../../text/message.ts';
import { releasedSentences } from '../release-ids.ts';
import { sentenceHash, transferGaps } from './content.ts';
import { dealDocuments } from './deal.ts';
import { TableKeeper } from './keep-tables.ts';
import { type DocumentMatch, isOwnExport } from './match.ts';
import type { Incoming, Scan, ScannedDocument } from './scan.ts';

export interface ImportCounts {
  /** New sentences, in all and by split. */
  added: number;
  splits: Record<Split, number>;
  /** Sentences that the project already had. */
  matched: number;
  /** Matched sentences that gained gaps or attributes. */
  updated: number;
  /** Matched sentences that stay in another split than the one given. */
  elsewhere: number;
  /** New sentences that Kireme dealt to a split. */
  dealt: number;
}

export const noImportCounts = (): ImportCounts => ({
  added: 0,
  splits: bySplit(() => 0),
  matched: 0,
  updated: 0,
  elsewhere: 0,
  dealt: 0,
});

const UID_DIGITS = 12;
const uidOf = (key: string) => hash('sha256', key).slice(0, UID_DIGITS);

/** The second reading: writes what the scan saw into a pending import, a step at a time. */
export class ImportStore {
  readonly counts = noImportCounts();
  private readonly fileIds = new Map<string, number>();
  private readonly tableUids = new Map<SourceFile, number[]>();
  private readonly dealt: ((index: number) => Split)[];
  private readonly projectIsEmpty: boolean;
  private own?: { file: SourceFile; is: boolean };
  /** Each of the project's sentences answers to one incoming sentence at most. */
  private readonly claimed = new Set<number>();
  private readonly released: (id: string) => Sentence[];

  constructor(
    private readonly project: Project,
    private readonly pending: PendingImport,
    private readonly scan: Scan,
    private readonly matches: DocumentMatch[],
    private readonly annotator: number | null,
  ) {
    this.projectIsEmpty = countDocuments(project) === 0;
    this.released = releasedSentences(project);
    this.dealt = dealDocuments(project, scan.documents, matches);
  }

  *steps(source: Iterator<Incoming>): Generator<void> {
    const { project, pending, scan } = this;
    const tables = new TableKeeper(project, pending.id);
    for (const [index, document] of scan.documents.entries()) {
      const { role, hashes } = document;
      const match = this.matches[index];
      const ids = new Int32Array(hashes.length);
      let documentId: number | undefined;
      let row: number | undefined;
      for (const [i, expected] of hashes.entries()) {
        const next = source.next();
        if (next.done || sentenceHash(next.value.sentence.text) !== expected) throw changedError(document);
        const { sentence, file } = next.value;
        row = sentence.row;
        const given = scan.plan.givenSplit(sentence, file);
        const existing = match.known ? undefined : this.find(sentence, match.ids?.[i]);
        if (match.known || existing) this.counts.matched++;
        const twin = existing ?? (given && this.knownAt(match, i, ids.length));
        if (given && twin && twin.split !== given) this.counts.elsewhere++;
        if (existing) {
          ids[i] = existing.id;
          if ((this.annotator !== null || !this.isOwn(file)) && this.addTo(existing, sentence, role))
            this.counts.updated++;
        } else if (!match.known) {
          const rest = file.table && this.restOfRow(match);
          // Without an id of its own, the row goes by its earlier name, which keeps its parts together in a deal.
          const name =
            rest && file.table?.id === undefined ? getDocument(project, rest.documentId).name : document.name;
          documentId ??= this.addDocument({ ...document, name }, row);
          const split = rest?.split ?? given ?? this.dealt[index](i);
          ids[i] = pending.addSentence(documentId, this.fileId(file), i + 1, sentence, {
            split,
            given: split === given,
          });
          this.annotateNew(ids[i], sentence, role);
          this.counts.added++;
          this.counts.splits[split]++;
          if (!given) this.counts.dealt++;
        }
        if (i % 16 === 0) yield;
      }
      if (row === undefined)
        addFingerprint(project, document.content, new IdRuns(match.known ?? ids), pending.id);
      else tables.addRow(document, row, match.known ?? ids);
    }
    yield* tables.steps(scan.tables, this.fileIds);
  }

  /** A sentence that the project has of a row that was added to, whose split the new ones share. */
  private restOfRow({ ids }: DocumentMatch): Sentence | undefined {
    const id = ids?.find(Boolean);
    return id === undefined ? undefined : findSentence(this.project, id);
  }

  private find({ id, uid, text }: CorpusSentence, byContent = 0): Sentence | undefined {
    if (this.projectIsEmpty) return undefined;
    const isFree = (other: Sentence | undefined) => other && !this.claimed.has(other.id);
    const labelled = [uid, id].flatMap((label) => (label ? sentencesLabelled(this.project, label) : []));
    if (id !== undefined && !labelled.length) labelled.push(...this.released(id));
    const found = [
      ...labelled.filter((other) => other.text === text || sentenceHash(other.text) === sentenceHash(text)),
      byContent ? findSentence(this.project, byContent) : undefined,
    ].find(isFree);
    if (found) this.claimed.add(found.id);
    return found;
  }

  /** In a known document, the sentence at an index, if the project cuts the text into as many. */
  private knownAt({ known }: DocumentMatch, index: number, count: number): Sentence | undefined {
    return known?.length === count ? findSentence(this.project, known[index]) : undefined;
  }

  /** The project's own export holds nothing that the project does not know better. */
  private isOwn(file: SourceFile): boolean {
    if (this.own?.file !== file) this.own = { file, is: isOwnExport(this.project, file) };
    return this.own.is;
  }

  /** A workbook's sheets share one. */
  private fileId(file: SourceFile): number {
    const { path } = file;
    if (!this.fileIds.has(path))
      this.fileIds.set(path, this.pending.addFile({ ...file, unread: this.scan.unread.get(path) }));
    return this.fileIds.get(path)!;
  }

  private addDocument(document: ScannedDocument, row?: number): number {
    const { name, content, file } = document;
    const uid = (copy: number) =>
      row === undefined ? uidOf(`${name}\n${content}\n${copy}`) : this.rowUid(file, row, copy);
    return this.pending.addDocument(this.fileId(file), document, uid);
  }

  /** Counted on from the table's, since an index takes neighbouring keys far sooner than scattered ones. */
  private rowUid(file: SourceFile, row: number, copy: number): string {
    if (!this.tableUids.has(file)) this.tableUids.set(file, []);
    const first = (this.tableUids.get(file)![copy] ??= parseInt(
      uidOf(`${this.scan.tables.get(file.path)}\n${file.table?.sheet}\n${copy}`),
      16,
    ));
    // A number this large is slow to spell in hexadecimal unless it is a bigint.
    return BigInt((first + row) % 16 ** UID_DIGITS)
      .toString(16)
      .padStart(UID_DIGITS, '0');
  }

  private annotateNew(id: number, sentence: CorpusSentence, role: ImportRole): void {
    this.votesIn(sentence, role).forEach(([kind, gaps], i) => {
      this.pending.annotate(id, kind, gaps, i ? {} : sentence);
    });
  }

  /** The layers that an incoming sentence speaks for. The first takes its attributes and lines. */
  private votesIn({ gaps, filled }: CorpusSentence, role: ImportRole): [LayerKind, Gaps][] {
    const suggested = role === 'suggestion' ? (filled ?? gaps) : filled;
    const votes: [LayerKind, Gaps][] = [];
    if (role === 'gold' && gaps !== undefined && (countDecided(gaps) || (!gaps && filled === undefined))) {
      votes.push([this.annotator === null ? 'imported' : 'annotator', gaps]);
    }
    if (role !== 'raw' && suggested !== undefined) votes.push(['suggestion', suggested]);
    return votes;
  }

  /** Adds what is new in `sentence` to one that the project has. False if nothing is. */
  private addTo(existing: Sentence, sentence: CorpusSentence, role: ImportRole): boolean {
    const votes = annotationsOf(this.project, existing.id);
    const gold = goldOf(votes, isSealed(dutiesOf(this.project, existing.id)));
    const sameText = existing.text === sentence.text;
    const { attributes, original }: Extras = sameText ? sentence : {};
    // That an analyser or another person has given the same fields does not make them gold, or this person's.
    const earlier = votes.filter(({ kind, annotator }) =>
      role === 'gold'
        ? kind !== 'suggestion' && (this.annotator === null || annotator === this.annotator)
        : true,
    );
    const newLines =
      original &&
      !originalsOf(this.project, existing.id).some(
        ({ lines, layer }) => lines === original.lines && earlier.some((vote) => vote.layer === layer),
      );
    const newAttributes =
      attributes?.length && !earlier.some((vote) => vote.attributes === JSON.stringify(attributes));
    let updated = false;
    for (const [i, [kind, said]] of this.votesIn(sentence, role).entries()) {
      const gaps = sameText ? said : transferGaps({ text: sentence.text, gaps: said }, existing.text, gold);
      const standing =
        kind === 'annotator'
          ? [decisionsByAnnotator(votes).get(this.annotator!)]
          : [stack(votesOfKind(votes, kind)), gold];
      if (standing.includes(gaps) && (i > 0 || !(newLines || newAttributes))) {
        // An analyser is scored on all of its output, not only on where it is wrong.
        if (role === 'suggestion') this.pending.annotate(existing.id, kind, gaps, { attributes, original });
        continue;
      }
      this.pending.annotate(existing.id, kind, gaps, i ? {} : { attributes, original });
      updated = true;
    }
    return updated;
  }
}

const changedError = ({ file }: ScannedDocument) =>
  new KiremeError({
    en: `${file.name} changed while it was being read. Nothing was imported; try again.`,
    ja: `読み込み中に ${file.name} が変更されました。何も取り込んでいません。もう一度お試しください。`,
  });
