// What an annotator can read off the editor, and the ways that it gives to move about.
import type { Page } from '@playwright/test';
import { PICK_KEYS } from '../../renderer/screens/annotate/field-keys.ts';
import type { FieldName } from '../../src/text/corpus.ts';
import type { Span } from '../../src/text/gaps.ts';

export interface ShownWord extends Span {
  /** As they are spelt on screen, and `B` or `I` for a unit. */
  fields: Partial<Record<FieldName, string>>;
  isMarked: boolean;
}

export interface Screen {
  words: ShownWord[];
  cursor: number;
  /** The offsets of the gaps that glow. */
  glowing: number[];
  /** The rows of the word at the cursor, each as its tooltip spells it. */
  candidates: string[];
  options: string[];
  isTyping: boolean;
  /** How many of the next best segmentations are in view. */
  choices: number;
  /** Enter would show more of the sentence, and not confirm it. */
  hasRest: boolean;
}

/** Runs in the page, once nothing is awaited from the server. */
const READ = `(async () => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  while (all('[aria-busy=true]').length) await new Promise((resolve) => setTimeout(resolve, 4));
  const valueOf = (cell) =>
    cell.matches('.is-blank, .is-none') ? '' : cell.matches('.unit') ? (cell.matches('.starts') ? 'B' : 'I') : cell.textContent;
  const words = all('[data-word]');
  const length = +all('.cell').at(-1).dataset.end;
  return {
    words: words.map((word, i) => ({
      start: +word.dataset.word,
      end: +(words[i + 1]?.dataset.word ?? length),
      fields: Object.fromEntries(all('[data-field]', word).map((cell) => [cell.dataset.field, valueOf(cell)])),
      isMarked: all('.is-doubtful, .is-blank', word).length > 0,
    })),
    cursor: +(all('.cell.cursor')[0]?.dataset.end ?? 0),
    glowing: all('.cell.doubtful').map((cell) => +cell.dataset.end),
    candidates: all('.word-panel li button').map((button) => button.title),
    options: all('.word-panel [data-repeats]').map((button) => button.textContent.trim()),
    choices: all('.choices button').slice(1).filter((button) => button.getBoundingClientRect().bottom < all('[data-toolbar]')[0].getBoundingClientRect().top).length,
    isTyping: document.activeElement.matches('input'),
    hasRest: all('[data-toolbar] button')[0].textContent.includes('Show the rest'),
  };
})()`;

export const readScreen = (page: Page): Promise<Screen> => page.evaluate(READ);

/** The fewest keys that take the cursor to an offset that `isGoal`. `gaps` are those that have glowed in the sentence. */
export function routeTo(
  { words, cursor }: Screen,
  gaps: number[],
  isGoal: (offset: number) => boolean,
): string[] {
  const starts = words.map(({ start }) => start);
  const length = words.at(-1)!.end;
  const stops = [...gaps, ...words.flatMap(({ start, isMarked }) => (isMarked ? start : []))].sort(
    (a, b) => a - b,
  );
  const movesFrom = (at: number): [keys: string[], to: number | undefined][] => [
    [['j'], stops.find((stop) => stop > at) ?? stops[0]],
    [['k'], stops.findLast((stop) => stop < at) ?? stops.at(-1)],
    [['l'], starts.find((start) => start > at) ?? length],
    [['h'], starts.findLast((start) => start < at)],
    [['ArrowRight'], Math.min(length, at + 1)],
    [['ArrowLeft'], Math.max(0, at - 1)],
    ...(starts.length > PICK_KEYS.length ? [] : starts).map((start, i): [string[], number] => [
      ['g', PICK_KEYS[i]],
      start,
    ]),
  ];
  const routes = new Map([[cursor, [] as string[]]]);
  for (let cost = 0; ; cost++) {
    for (const [at, route] of [...routes].filter(([, keys]) => keys.length === cost)) {
      if (isGoal(at)) return route;
      for (const [keys, to] of movesFrom(at)) {
        if (to !== undefined && cost + keys.length < (routes.get(to)?.length ?? Infinity))
          routes.set(to, [...route, ...keys]);
      }
    }
  }
}
