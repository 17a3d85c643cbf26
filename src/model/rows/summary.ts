// What a table says of its rows as a whole. Training works out the model's tag set and conventions from these.
import { maskOf } from './columns.ts';
import { TYPE, typeAt, type WordRow } from './keys.ts';

export type TagCount = [pos: string, conjugationType: string, conjugationForm: string, count: number];

/** The ways to write a reading that are counted: of kanji, of Latin letters, and of symbols. */
const HABITS = [
  'hiragana',
  'katakana',
  'lettersAsThemselves',
  'lettersInKana',
  'symbolsAsThemselves',
  'symbolsUnread',
] as const;
export type Habit = (typeof HABITS)[number];

export interface TableSummary {
  /** A bit for each of `ROW_FIELDS` that some row has. */
  fields: number;
  tags: TagCount[];
  /** How many rows show each. */
  habits: Record<Habit, number>;
}

/** What a summary takes from one row. */
export interface RowTraits {
  fields: number;
  tag: string;
  habit?: Habit;
}

function habitOf({ surface, cells, fields: { reading, lemma, pronunciation } }: WordRow): Habit | undefined {
  const type = typeAt(cells, 0);
  const sound = reading ?? pronunciation;
  if (type >= TYPE.space)
    return sound === surface ? 'symbolsAsThemselves' : lemma && !sound ? 'symbolsUnread' : undefined;
  if (!reading) return undefined;
  if (type === TYPE.letter) return reading === surface ? 'lettersAsThemselves' : 'lettersInKana';
  const first = typeAt(reading, 0);
  if (type !== TYPE.kanji || first > TYPE.katakana) return undefined;
  return first === TYPE.hiragana ? 'hiragana' : 'katakana';
}

export function traitsOf(row: WordRow): RowTraits {
  const { pos = '', conjugationType = '', conjugationForm = '' } = row.fields;
  return {
    fields: maskOf(row.fields),
    tag: `${pos}\t${conjugationType}\t${conjugationForm}`,
    habit: habitOf(row),
  };
}

export class Summariser {
  private fields = 0;
  private readonly tags = new Map<string, number>();
  private readonly habits = Object.fromEntries(HABITS.map((habit) => [habit, 0])) as Record<Habit, number>;

  add({ fields, tag, habit }: RowTraits, count: number): void {
    this.fields |= fields;
    this.tags.set(tag, (this.tags.get(tag) ?? 0) + count);
    if (habit) this.habits[habit]++;
  }

  summary(): TableSummary {
    const tags = Array.from(this.tags, ([tag, count]) => [...tag.split('\t', 3), count] as TagCount);
    return { fields: this.fields, tags: tags.filter(([pos]) => pos), habits: this.habits };
  }
}
