// Finds the usual reading of each kanji, from the readings of whole words.
import { readingIn } from '../../text/kana.ts';
import { KIND, tableKey, type WordRow } from './keys.ts';
import type { TableWriter } from './table.ts';
import { Votes } from './votes.ts';

/** Where a kanji stands, as in the kernel's rows/readings.ts. A hiragana that follows it is a place too. */
const PLACE = { any: 0, beforeKana: 1, first: 2, later: 3 };
/** One or two kanji, or one with kana after it. */
const SIMPLE_WORD = /^[㐀-鿿](?:[㐀-鿿]|[ぁ-ゖ]*)$/;
const READING = /^[^ぁぃぅぇぉゃゅょっんー][ぁ-ゖ]{0,4}$/;
const ROUNDS = 3;

/** The ways to share a reading between two kanji, each as the names of two readings. */
function splitsOf([cells, reading]: [string, string]): [string, string][] {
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
  private readonly pairs: [cells: string, reading: string][] = [];

  private vote(kanji: string, place: number, reading: string, weight: number): void {
    this.votes.add(kanji + String.fromCharCode(place), reading, reading, weight);
  }

  add({ cells, fields }: WordRow): void {
    if (!fields.reading || !SIMPLE_WORD.test(cells)) return;
    const reading = readingIn('juman', fields.reading);
    if (!/^[ぁ-ゖ]+$/.test(reading)) return;
    if (cells.charCodeAt(1) >= 0x3400) return void this.pairs.push([cells, reading]);
    const own = reading.slice(0, reading.length - cells.length + 1);
    if (!reading.endsWith(cells.slice(1)) || !READING.test(own)) return;
    // Compounds say more of an unknown word, so these only decide for a kanji that is in none.
    this.vote(cells[0], PLACE.any, own, cells[1] ? 1e-6 : 1e-3);
    if (!cells[1]) return;
    this.vote(cells[0], PLACE.beforeKana, own, 1);
    this.vote(cells[0], cells.charCodeAt(1), own, 1);
  }

  /** Shares out the readings of pairs by expectation maximisation. */
  private align(): void {
    const numbers = new Map<string, number>();
    const numberOf = (name: string) => numbers.get(name) ?? numbers.set(name, numbers.size).size - 1;
    const words = this.pairs.splice(0).map((pair) => splitsOf(pair).map((split) => split.map(numberOf)));
    let counts = [0, 1].map(() => new Float64Array(numbers.size).fill(1));
    for (let round = 0; round < ROUNDS; round++) {
      const [asFirst, asLater] = counts;
      const chanceOf = ([a, b]: number[]) => (asFirst[a] + asLater[a]) * (asFirst[b] + asLater[b]);
      counts = counts.map(() => new Float64Array(numbers.size));
      for (const splits of words) {
        const total = splits.reduce((sum, split) => sum + chanceOf(split), 0);
        for (const split of splits) for (const i of [0, 1]) counts[i][split[i]] += chanceOf(split) / total;
      }
    }
    for (const [name, number] of numbers) {
      // The kernel makes がっ of がく where it is called for.
      if (name.endsWith('っ')) continue;
      const [kanji, reading, first, later] = [name[0], name.slice(1), counts[0][number], counts[1][number]];
      this.vote(kanji, PLACE.any, reading, first + later);
      this.vote(kanji, PLACE.first, reading, first + 0.2 * later);
      this.vote(kanji, PLACE.later, reading, later + 0.2 * first);
    }
  }

  write(table: TableWriter): void {
    this.align();
    const best = (name: string) => this.votes.ranked(name)[0].value;
    for (const name of this.votes.keys()) {
      const place = name.charCodeAt(1);
      const isImplied =
        (place === PLACE.first || place === PLACE.later) && best(name) === best(`${name[0]}\0`);
      if (!isImplied) table.under(tableKey(KIND.kanji, name)).literal(best(name));
    }
  }
}
