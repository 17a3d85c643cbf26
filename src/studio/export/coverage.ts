// How much of each column an export fills, and who filled it.
import type { FieldTest } from '../../formats/common/field-marks.ts';
import type { OutputSentence, Word } from '../../formats/common/format.ts';
import { FORMATS } from '../../formats/corpora/registry.ts';
import type { CorpusSentence, FormatName, Loss } from '../../formats/types.ts';
import { byField, FIELD_NAMES, type FieldName, type Standard } from '../../text/corpus.ts';
import { FIELD_LABELS } from '../../text/field-names.ts';
import { countSpans } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { needsField } from '../../text/open-fields.ts';
import { fieldsOfGroups, GROUP_NAMES } from '../../text/standard-fields.ts';
import { leftEmptyIn } from './blanks.ts';

/** Counts of words. One that has no such field, as a noun has no conjugation, is in none of them. */
export interface FieldCoverage {
  field: FieldName;
  /** People confirmed it, or it was imported as gold. */
  gold: number;
  supplied: number;
  unknown: number;
}

interface Tally extends FieldCoverage {
  /** The sentences in which it leaves a hole, and the ids of the first few. */
  holes: number;
  examples: string[];
}

const EXAMPLES = 5;

/** Whether these are needed shows only once another field is known. */
const FOLLOWS: Partial<Record<FieldName, FieldName>> = {
  conjugationType: 'pos',
  conjugationForm: 'pos',
  longUnitPos: 'longUnit',
};

function unknownFields(fields: FieldName[], isFilled: boolean): Message {
  const names = fields.map((field) => FIELD_LABELS[field]);
  const en = names.map((name) => name.en.replace(/^.(?=[a-z])/, (first) => first.toLowerCase())).join(', ');
  const ja = names.map((name) => name.ja).join('・');
  if (isFilled) {
    return {
      en: `Neither people nor the model gave these fields of some words, so they are written as unknown: ${en}.`,
      ja: `${ja}は、人もモデルも付けていない語では「不明」として書き出します。`,
    };
  }
  const said = `Fields that nobody has confirmed are written as unknown: ${en}.`;
  return {
    en: said,
    ja: `${ja}は、未確定の語では「不明」として書き出します。`,
    cli: `${said} With --fill fields the model supplies them, marked as not gold.`,
  };
}

export class Coverage {
  private readonly tallies = byField((field): Tally => ({
    field,
    gold: 0,
    supplied: 0,
    unknown: 0,
    holes: 0,
    examples: [],
  }));
  /** For each format written, the fields whose absence is a loss. */
  private readonly expected = new Map<FormatName, FieldName[]>();

  /** @param annotated The fields that the project annotates. */
  constructor(
    private readonly standard: Standard,
    private readonly annotated: FieldName[],
  ) {}

  private expectedOf(format: FormatName): FieldName[] {
    const { holds, columns = [] } = FORMATS[format];
    if (!this.expected.has(format))
      this.expected.set(format, [...columns, ...holds.filter((field) => this.annotated.includes(field))]);
    return this.expected.get(format)!;
  }

  private count(tally: Tally, words: Word[], isLeftEmpty: FieldTest<Word>): void {
    const { field } = tally;
    const leader = FOLLOWS[field];
    for (const word of words) {
      if (word[field]) tally[word.supplied?.includes(field) ? 'supplied' : 'gold']++;
      else if (
        !isLeftEmpty(word, field) &&
        needsField(this.standard, word.surface, word, leader && !word[leader] ? leader : field)
      )
        tally.unknown++;
    }
  }

  private addHole(tally: Tally, { alias, id = '' }: CorpusSentence): void {
    if (tally.holes++ < EXAMPLES) tally.examples.push(alias ?? id);
  }

  /** Counts the words of sentences that came `spelled`, of which `add` sees none. */
  addSpelled(field: FieldName, supplied: number, unknown: number): void {
    this.tallies[field].supplied += supplied;
    this.tallies[field].unknown += unknown;
  }

  add(output: OutputSentence, format: FormatName): void {
    const { sentence } = output;
    const expected = this.expectedOf(format);
    if (sentence.spelled) {
      for (const field of sentence.spelled.unknown)
        if (expected.includes(field)) this.addHole(this.tallies[field], sentence);
      return;
    }
    const { holds, countFields } = FORMATS[format];
    const counts = output.isAsImported && countFields?.(output.own!);
    if (counts) {
      for (const field of holds) this.tallies[field].gold += counts[field] ?? 0;
      return;
    }
    const isLeftEmpty = leftEmptyIn(this.standard, sentence);
    const bareWords = holds.length && output.isBare ? countSpans(output.gaps) : 0;
    for (const field of holds) {
      const tally = this.tallies[field];
      const before = tally.unknown;
      if (bareWords) tally.unknown += bareWords;
      else this.count(tally, output.words, isLeftEmpty);
      // A sentence that leaves as it came loses nothing, and the writer says when it derives UPOS.
      if (tally.unknown === before || !expected.includes(field) || output.untouched) continue;
      if (field === 'upos' && format === 'conllu' && !bareWords && output.words.every(({ pos }) => pos))
        continue;
      this.addHole(tally, sentence);
    }
  }

  /** The columns that the files have, and the other fields of the word standard that they could hold. */
  list(): FieldCoverage[] {
    const usual = fieldsOfGroups(this.standard, GROUP_NAMES);
    const expected = [...this.expected.values()].flat();
    return [...new Set([...usual, ...FIELD_NAMES])].flatMap((field) => {
      const { gold, supplied, unknown } = this.tallies[field];
      const isShown = gold + supplied || (unknown && (usual.includes(field) || expected.includes(field)));
      return isShown ? { field, gold, supplied, unknown } : [];
    });
  }

  /** Fields that are missing from equally many sentences share a line. */
  losses(isFilled: boolean): Loss[] {
    const byHoles = new Map<number, Tally[]>();
    for (const { field } of this.list()) {
      const tally = this.tallies[field];
      if (tally.holes) byHoles.set(tally.holes, [...(byHoles.get(tally.holes) ?? []), tally]);
    }
    return [...byHoles].map(([count, tallies]) => ({
      text: unknownFields(
        tallies.map(({ field }) => field),
        isFilled,
      ),
      count,
      examples: tallies[0].examples,
    }));
  }
}
