// Counts which tags go with which shapes and endings, so that the kernel can guess those of an unknown word.
import type { RowFields } from './columns.ts';
import { writeChange } from './edits.ts';
import { inflectionOf } from './inflection.ts';
import { endingLength, type Key, KIND, tableKey, TYPE, typeAt, type WordRow } from './keys.ts';
import { type TableWriter, tagName } from './table.ts';
import { Votes } from './votes.ts';

/** As in the kernel's rows/guesses.ts. */
const LONGEST_ENDING = 6;
const MOST_GUESSES = 16;
const LEAST_SHARE = 0.003;

/** A tag, and how the lemma follows from the word. */
interface Guess {
  fields: RowFields;
  change: { dropped: number; added: string } | null;
}

/** What one row is an example of. Each clue is the name of a key: some kana, a space and a number. */
export interface Example {
  name: string;
  guess: Guess;
  clues: string[];
}

/** Its type, except that kana in i and e have one of their own: 食べる cannot conjugate as もふる does. */
const kindOfLetter = (cells: string, index: number): number =>
  /[いきぎしじちぢにひびぴみりえけげせぜてでねへべぺめれ]/.test(cells.at(index)!) ? 15 : typeAt(cells, index);

/** @param reach The most kana at its end that other words are like it in. */
export function exampleOf(row: WordRow, reach = LONGEST_ENDING): Example {
  const { cells, fields } = row;
  const inflection = inflectionOf(row);
  const tail = endingLength(cells);
  const hasConjugation = !!(fields.conjugationType || fields.conjugationForm);
  // Gold may give a verb its lemma and say nothing of conjugation.
  const conjugates =
    hasConjugation || (!!inflection?.lemmaEnding && !!tail && fields.lemmaReading === undefined);
  const change =
    conjugates && inflection ? { dropped: inflection.ending.length, added: inflection.lemmaEnding } : null;
  const example: Example = {
    name: `${tagName(fields)}\t${change?.dropped}\t${change?.added}`,
    guess: { fields, change },
    clues: [],
  };
  if (conjugates && fields.lemma && !change) return example;

  if (!conjugates || (!change?.dropped && typeAt(cells, -1) !== TYPE.hiragana))
    example.clues.push(` ${(typeAt(cells, 0) << 8) | (typeAt(cells, -1) << 4) | +(cells.length === 1)}`);
  if (!conjugates) example.clues.push(' 0');
  const longest = conjugates ? Math.min(tail, reach, LONGEST_ENDING) : 0;
  for (let kana = Math.max(1, change?.dropped ?? 0); kana <= longest; kana++) {
    example.clues.push(`${cells.slice(-kana)} 0`);
    const before = kindOfLetter(cells, -1 - kana);
    if (kana < reach || kana === tail) example.clues.push(`${cells.slice(-kana)} ${before << 16}`);
  }
  return example;
}

function keyOfClue(clue: string): Key {
  const [kana, number] = clue.split(' ');
  if (!kana) return tableKey(KIND.shape, '', +number);
  return +number ? tableKey(KIND.ending, kana, +number) : tableKey(KIND.ending, kana);
}

export class Guesses {
  private readonly votes = new Votes<string, Guess>();

  add({ name, guess, clues }: Example, weight: number): void {
    for (const clue of clues) this.votes.add(clue, name, guess, weight);
  }

  /** @param least A guess with less weight is left out. */
  write(table: TableWriter, least: number): void {
    for (const clue of this.votes.keys()) {
      const ranked = this.votes.ranked(clue);
      const total = ranked.reduce((sum, { weight }) => sum + weight, 0);
      for (const { value, weight } of ranked.slice(0, MOST_GUESSES)) {
        if (weight < least || weight < LEAST_SHARE * total) break;
        const tag = table.tag(value.fields);
        const share = Math.ceil((255 * weight) / (total + 1));
        writeChange(table.under(keyOfClue(clue)).number(tag).byte(share), value.change);
      }
    }
  }
}
