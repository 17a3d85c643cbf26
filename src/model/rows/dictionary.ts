// Packs a dictionary's entries, with their fields, into a table. An entry is a reference, a weight and the edits of its
// texts. An even reference is twice the number of a tag. An odd one names a list of forms, and the entry is a stem.
import { hashText } from '../../text/random.ts';
import type { RowFields } from './columns.ts';
import { TEXT_FIELDS, writeTexts } from './edits.ts';
import { exampleOf, Guesses } from './guesses.ts';
import { KanjiReadings } from './kanji.ts';
import { KIND, tableKey, TYPE, typeAt, wordKey, wordRow, type WordRow } from './keys.ts';
import { type Form, lexemeName, lexemeOf } from './lexemes.ts';
import { Paradigms } from './paradigms.ts';
import { Summariser, traitsOf } from './summary.ts';
import { TableWriter, tagName } from './table.ts';

/** What a dictionary says of an entry beside its fields. */
export interface Listing {
  /** MeCab's, which mostly lie between 0 and 15,000. A word with none was listed by a person, and is trusted like a common one. */
  cost?: number;
  topic?: string;
}

const COSTS = 128;
const TOPICS = 2 ** 14 - 1;

/** Its lowest seven bits are the cost, and the others a hash of the topic. */
const weightOf = ({ cost = 4500, topic }: Listing): number =>
  Math.max(0, Math.min(COSTS - 1, Math.round((cost + 5000) / 200) || 0)) +
  (topic ? COSTS * (1 + (hashText(topic) % TOPICS)) : 0);

/** So many lexemes stand for all that have the same forms after the same kind of letter. */
const SAMPLES = 2;
/** A guess or a form that fewer words have is left out. */
const LEAST_WORDS = { guess: 2, form: 1 };

interface Group {
  rows: WordRow[];
  weight: number;
}

export class DictionaryPacker {
  private readonly table = new TableWriter();
  private readonly summariser = new Summariser();
  private readonly kanji = new KanjiReadings();
  /** The numbers of the lists of forms. */
  private readonly lists = new Map<string, number>();
  private readonly samples = new Map<string, { count: number; lexemes: [stem: number, WordRow[]][] }>();
  /** The forms of a word lie near each other in a file, so only those with one first letter are held. */
  private readonly groups = new Map<string, Group>();
  private firstLetter = '';

  add(surface: string, fields: RowFields, listing: Listing = {}): void {
    const row = wordRow(surface, fields);
    const weight = weightOf(listing);
    const traits = traitsOf(row);
    if (!traits.fields) return;
    this.summariser.add(traits, 1);
    this.kanji.add(row);
    const name = lexemeName(row);
    if (!name) return this.writeEntry(row, 2 * this.table.tag(row.fields), weight);
    if (surface[0] !== this.firstLetter) this.writeGroups();
    this.firstLetter = surface[0];
    const group = this.groups.get(name);
    if (!group) return void this.groups.set(name, { rows: [row], weight });
    group.rows.push(row);
    if (weight % COSTS < group.weight % COSTS) group.weight = weight;
  }

  private writeEntry(row: WordRow, reference: number, weight: number): void {
    writeTexts(this.table.under(wordKey(row)).number(reference).number(weight), row);
  }

  private listOf(forms: Form[]): number {
    const { table, lists } = this;
    const named = new Map(
      forms.map((form) => {
        const { reading, lemma, lemmaReading, pronunciation } = form.fields;
        return [
          `${form.ending}\t${table.tag(form.fields)}\t${reading}\t${lemma}\t${lemmaReading}\t${pronunciation}`,
          form,
        ];
      }),
    );
    const name = [...named.keys()].sort().join('\n');
    if (lists.has(name)) return lists.get(name)!;
    for (const { ending, fields } of named.values()) {
      const tag = table.tag(fields);
      const record = table.under(tableKey(KIND.form, ending, lists.size)).number(tag);
      for (const field of TEXT_FIELDS) record.literal(fields[field] ?? '');
    }
    return lists.set(name, lists.size).size - 1;
  }

  private writeGroups(): void {
    for (const { rows, weight } of this.groups.values()) {
      const lexeme = rows.length > 1 && lexemeOf(rows);
      if (!lexeme) {
        for (const row of rows) this.writeEntry(row, 2 * this.table.tag(row.fields), weight);
        this.sample(`${tagName(rows[0].fields)}\t${rows[0].cells.slice(-2)}`, rows[0].cells.length - 1, rows);
        continue;
      }
      const list = this.listOf(lexeme.forms);
      this.writeEntry(lexeme.stem, 2 * list + 1, weight);
      const { cells } = lexeme.stem;
      const type = typeAt(cells, -1);
      this.sample(`${list}\t${type === TYPE.hiragana ? cells.at(-1) : type}`, cells.length, rows);
    }
    this.groups.clear();
  }

  private sample(name: string, stemLength: number, rows: WordRow[]): void {
    const sample = this.samples.get(name) ?? { count: 0, lexemes: [] };
    if (sample.count++ < SAMPLES) sample.lexemes.push([stemLength, rows]);
    this.samples.set(name, sample);
  }

  /** Null if no entry had a field. */
  finish(): Uint8Array | null {
    const { table } = this;
    this.writeGroups();
    const summary = this.summariser.summary();
    if (!summary.fields) return null;
    const [guesses, paradigms] = [new Guesses(), new Paradigms()];
    for (const { count, lexemes } of this.samples.values()) {
      for (const [stemLength, rows] of lexemes) {
        for (const row of rows) {
          guesses.add(exampleOf(row, row.cells.length - stemLength + 1), count / lexemes.length);
          paradigms.add(row, count / lexemes.length);
        }
      }
    }
    guesses.write(table, LEAST_WORDS.guess);
    paradigms.write(table, LEAST_WORDS.form);
    this.kanji.write(table);
    return table.finish(summary);
  }
}
