import { writeCells } from '../../model/cells.ts';
import { CUT, type Gaps, slicer, type Span } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import type { Attempt } from './systems.ts';

/** A place where a system is wrong, with some of the sentence round it. */
export interface Mistake {
  sentence: number;
  /** Of the wrong boundary, in the sentence. */
  offset: number;
  text: string;
  gold: Gaps;
  system: Gaps;
  /** The words at fault, in `text`. */
  mark: Span;
  /** The wrong gap, in `text`. */
  gap: number;
}

export interface Group<Example = Mistake> {
  count: number;
  /** The first few. */
  examples: Example[];
}

/** Words that were cut wrongly, and in the same way. */
export interface StringGroup extends Group {
  text: string;
  gold: Gaps;
  system: Gaps;
}

/** Wrong gaps between two types of character. */
export interface TypeGroup extends Group {
  before: Message;
  after: Message;
  /** The system joined where gold cuts, or cut where gold joins. */
  kind: 'missed' | 'extra';
}

export interface Errors {
  /** Stretches of wrong words, and how many different ones there are. Only the commonest are listed. */
  count: number;
  strings: number;
  byString: StringGroup[];
  byType: TypeGroup[];
}

export const CONTEXT = 12;
export const MOST = { groups: 500, examples: 25 };

/** In the order of the model's own types. */
const TYPE_NAMES: Message[] = [
  { en: 'hiragana', ja: 'ひらがな' },
  { en: 'katakana', ja: 'カタカナ' },
  { en: 'kanji numeral', ja: '漢数字' },
  { en: 'kanji', ja: '漢字' },
  { en: 'long mark', ja: '長音' },
  { en: 'digit', ja: '数字' },
  { en: 'letter', ja: '英字' },
  { en: 'space', ja: '空白' },
  { en: 'punctuation', ja: '句読点・括弧' },
  { en: 'dot', ja: '中黒・ピリオド' },
  { en: 'symbol', ja: '記号' },
];

function typesOf(pair: string): Message[] {
  const cells = new Uint32Array(2);
  writeCells(pair, cells, 0);
  return Array.from(cells, (cell) => TYPE_NAMES[(cell >>> 16) - 1]);
}

/** Each stretch between two cuts that both make, in which they differ, with the gaps at which they do. */
function* differences(gold: Gaps, system: Gaps): Generator<Span & { wrong: number[] }> {
  let start = 0;
  let wrong: number[] = [];
  for (let i = 0; i <= gold.length; i++) {
    if (gold[i] !== system[i]) wrong.push(i);
    else if (i === gold.length || gold[i] === CUT) {
      if (wrong.length) yield { start, end: i + 1, wrong };
      [start, wrong] = [i + 1, []];
    }
  }
}

export class Groups<Key extends object, Example = Mistake> {
  private readonly groups = new Map<string, Key & Group<Example>>();

  add(key: Key, example: Example): void {
    const id = JSON.stringify(key);
    if (!this.groups.has(id)) this.groups.set(id, { ...key, count: 0, examples: [] });
    const group = this.groups.get(id)!;
    if (group.count++ < MOST.examples) group.examples.push(example);
  }

  commonestFirst = () => [...this.groups.values()].sort((a, b) => b.count - a.count);
}

export function groupErrors(attempts: Attempt[]): Errors {
  const byString = new Groups<Omit<StringGroup, keyof Group>>();
  const byType = new Groups<Omit<TypeGroup, keyof Group>>();
  let count = 0;
  for (const { sentence, gaps: system } of attempts) {
    const { id, gaps: gold } = sentence;
    if (gold === system) continue;
    const slice = slicer(sentence.text);
    const part = (start: number, end: number) => ({
      text: slice({ start, end }),
      gold: gold.slice(start, end - 1),
      system: system.slice(start, end - 1),
    });
    for (const { start, end, wrong } of differences(gold, system)) {
      const from = Math.max(0, start - CONTEXT);
      const context = { ...part(from, end + CONTEXT), mark: { start: start - from, end: end - from } };
      const at = (gap: number) => ({ sentence: id, offset: gap + 1, gap: gap - from, ...context });
      count++;
      byString.add(part(start, end), at(wrong[0]));
      for (const gap of wrong) {
        const [before, after] = typesOf(slice({ start: gap, end: gap + 2 }));
        const kind = gold[gap] === CUT ? 'missed' : 'extra';
        byType.add({ before, after, kind }, at(gap));
      }
    }
  }
  const strings = byString.commonestFirst();
  return {
    count,
    strings: strings.length,
    byString: strings.slice(0, MOST.groups),
    byType: byType.commonestFirst(),
  };
}
