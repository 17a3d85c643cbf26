// Finds the usual reading of each kanji, from the readings of whole words.
import { readingIn } from '../../text/kana.ts';
import { KIND, tableKey, type WordRow } from './keys.ts';
import type { TableWriter } from './table.ts';
import { Votes } from './votes.ts';

/** Where a kanji stands, as in the kernel's rows/readings.ts. A hiragana that follows it is a place too. */
const PLACE = { any: 0, beforeKana: 1, first: 2, later: 3 };
/** Is added to a place in a name. */
const IN_NAME = 4;
/** The Chinese readings, which compounds mostly have, are of few shapes. */
const CHINESE = /^.[ゃゅょ]?[いうんくきつち]?$/;
/** One or two kanji, or one with kana after it. */
const SIMPLE_WORD = /^[㐀-鿿](?:[㐀-鿿]|[ぁ-ゖ]*)$/;
const READING = /^[^ぁぃぅぇぉゃゅょっんー][ぁ-ゖ]{0,4}$/;
const ROUNDS = 3;

/** Names of people and places read their kanji in ways of their own. */
export const isName = (pos = ''): boolean => /人名|地名/.test(pos);

type Pair = [cells: string, reading: string, isName: boolean];

/** The ways to share a reading between two kanji, each as the names of two readings. */
function splitsOf([cells, reading]: Pair): [string, string][] {
  const splits: [string, string][] = [];
  for (let at = 1; at < reading.length; at++) {
    const [first, second] = [reading.slice(0, at), reading.slice(at)];
    if (READING.test(first) && READING.test(second)) splits.push([cells[0] + first, cells[1] + second]);
  }
  return splits;
}

export class KanjiReadings {
  /** Under a kanji and the character whose code is its place. */
  private readonly votes = new Votes<string, string>();
  private readonly pairs: Pair[] = [];

  private vote(kanji: string, place: number, reading: string, weight: number): void {
    this.votes.add(kanji + String.fromCharCode(place), reading, reading, weight);
  }

  add({ cells, fields }: WordRow): void {
    if (!fields.reading || !SIMPLE_WORD.test(cells)) return;
    const reading = readingIn('juman', fields.reading);
    if (!/^[ぁ-ゖ]+$/.test(reading)) return;
    if (cells.charCodeAt(1) >= 0x3400) return void this.pairs.push([cells, reading, isName(fields.pos)]);
    const own = reading.slice(0, reading.length - cells.length + 1);
    if (!reading.endsWith(cells.slice(1)) || !READING.test(own)) return;
    // Compounds say more of an unknown word, so these only decide for a kanji that is in none.
    this.vote(cells[0], PLACE.any, own, cells[1] ? 1e-6 : 1e-3);
    if (!cells[1]) return;
    this.vote(cells[0], PLACE.beforeKana, own, 1);
    this.vote(cells[0], cells.charCodeAt(1), own, 1);
  }

  /** Shares out the readings of pairs by expectation maximisation. */
  private align(pairs: Pair[]): void {
    const numbers = new Map<string, number>();
    const numberOf = (name: string) => numbers.get(name) ?? numbers.set(name, numbers.size).size - 1;
    const words = pairs.map((pair) => splitsOf(pair).map((split) => split.map(numberOf)));
    // For each reading of a kanji: as the first and the later of a pair, and the same in a name.
    let counts = new Float64Array(4 * numbers.size).fill(1);
    for (let round = 0; round < ROUNDS; round++) {
      const earlier = counts;
      const totalOf = (at: number) =>
        earlier[4 * at] + earlier[4 * at + 1] + earlier[4 * at + 2] + earlier[4 * at + 3];
      counts = new Float64Array(earlier.length);
      for (const [word, splits] of words.entries()) {
        const chances = splits.map(([a, b]) => totalOf(a) * totalOf(b));
        const total = chances.reduce((sum, chance) => sum + chance, 0);
        for (const [i, split] of splits.entries())
          for (const place of [0, 1])
            counts[4 * split[place] + 2 * +pairs[word][2] + place] += chances[i] / total;
      }
    }
    for (const [name, number] of numbers) {
      // The kernel makes がっ of がく where it is called for.
      if (name.endsWith('っ')) continue;
      const [kanji, reading] = [name[0], name.slice(1)];
      const [first, later, firstInName, laterInName] = counts.subarray(4 * number);
      const favour = CHINESE.test(reading) ? 4 : 1;
      const any = favour * (first + later + 0.05 * (firstInName + laterInName));
      this.vote(kanji, PLACE.any, reading, any);
      this.vote(kanji, PLACE.first, reading, favour * first + 0.2 * any);
      this.vote(kanji, PLACE.later, reading, favour * later + 0.2 * any);
      this.vote(kanji, IN_NAME + PLACE.first, reading, firstInName + 0.2 * laterInName + 0.001 * any);
      this.vote(kanji, IN_NAME + PLACE.later, reading, laterInName + 0.2 * firstInName + 0.001 * any);
    }
  }

  write(table: TableWriter): void {
    this.align(this.pairs.splice(0));
    const best = (name: string) => this.votes.ranked(name)[0].value;
    for (const name of this.votes.keys()) {
      const place = name.charCodeAt(1);
      const isInPair = place >= PLACE.first && place <= IN_NAME + PLACE.later;
      if (isInPair && best(name) === best(`${name[0]}\0`)) continue;
      table.under(tableKey(KIND.kanji, name)).literal(best(name));
    }
  }
}
