import type { Page } from '@playwright/test';
import { withVisibleSpaces } from '../../renderer/glyphs.ts';
import { FIELD_KEYS, spellField, TYPED } from '../../renderer/screens/annotate/field-keys.ts';
import type { FieldName, TaggedSentence, WordAttributes } from '../../src/text/corpus.ts';
import { FIELD_LABELS } from '../../src/text/field-names.ts';
import { CUT, type Gaps, JOINED, mapGaps } from '../../src/text/gaps.ts';
import { readScreen, routeTo, type Screen, type ShownWord } from './screen.ts';

/** In the order that they are corrected, since the later ones are suggested anew to fit the earlier. */
const ROW = ['pos', 'conjugationType', 'conjugationForm', 'lemma', 'reading'] as const;
export const FIELDS: FieldName[] = [...ROW, 'bunsetsu', 'basePhrase'];

/** A longer way would mean that the editor does not do what its keys say. */
const MOST_STEPS = 200;
const LIST_KEYS = 3;

const differs = ({ fields }: ShownWord, gold: WordAttributes, field: FieldName) =>
  fields[field] !== withVisibleSpaces(spellField(field, gold[field]));

/** The keys that turn a selected text into another, and what is then typed: all of it, or only a new ending. */
function retyping(from: string, to: string): { keys: string[]; typed: string[] } {
  const [old, wanted] = [[...from], [...to]];
  const kept = [...old, ''].findIndex((character, i) => character !== wanted[i]);
  const keys = ['End', ...Array<string>(old.length - kept).fill('Backspace')];
  if (keys.length < kept) return { keys, typed: wanted.slice(kept) };
  return { keys: to ? [] : ['Backspace'], typed: wanted };
}

/** About how many keys a candidate would leave to press. */
function keysLeft(tooltip: string, gold: WordAttributes): number {
  const lines = tooltip.split('\n');
  return ROW.reduce((sum, field) => {
    const label = `${FIELD_LABELS[field].en}: `;
    const value = lines.find((line) => line.startsWith(label))?.slice(label.length) ?? '';
    if (value === (gold[field] ?? '')) return sum;
    const { keys, typed } = retyping(value, gold[field] ?? '');
    return sum + (TYPED.includes(field) ? 2 + keys.length + typed.length : LIST_KEYS);
  }, 0);
}

/** An annotator who knows the gold and the keys, makes no slip, and goes only by what is on screen. */
export class Corrector {
  /** By purpose. A typed character is one key. */
  readonly keys = new Map<string, number>();
  private screen!: Screen;
  private glowed: number[] = [];

  constructor(private readonly page: Page) {}

  async awaitSentence(text: string): Promise<void> {
    const words = `document.querySelector('[data-testid=words]')?.textContent.replaceAll(' / ', '')`;
    while ((await this.page.evaluate(words)) !== text) await this.page.waitForTimeout(10);
    this.screen = await readScreen(this.page);
    this.glowed = this.screen.glowing;
  }

  /** Corrects the open sentence and confirms it. False if there was nothing to correct. */
  async correct(gold: TaggedSentence, alternatives: Gaps[]): Promise<boolean> {
    let steps = 0;
    const errorsIn = (gaps: Gaps) => [...gaps].filter((gap, i) => gap !== gold.gaps[i]).length;
    const [best] = alternatives.slice(0, this.screen.choices).sort((a, b) => errorsIn(a) - errorsIn(b));
    if (best && errorsIn(best) < errorsIn(this.cuts(gold))) {
      await this.press('cuts', 'xcv'[alternatives.indexOf(best)]);
      steps++;
    }
    while ((await this.mendCut(gold)) || (await this.mendWord(gold))) {
      if (++steps > MOST_STEPS) throw new Error(`${gold.text} could not be corrected.`);
    }
    while (this.screen.hasRest) await this.press('showing the rest', 'Enter');
    this.count('confirming', 1);
    await this.page.keyboard.press('Enter');
    return steps > 0;
  }

  private cuts({ gaps }: TaggedSentence): Gaps {
    return mapGaps(gaps, (_, i) => (this.screen.words.some(({ start }) => start === i + 1) ? CUT : JOINED));
  }

  private async mendCut(gold: TaggedSentence): Promise<boolean> {
    const cuts = this.cuts(gold);
    if (cuts === gold.gaps) return false;
    await this.goTo((offset) => cuts[offset - 1] !== gold.gaps[offset - 1]);
    await this.press('cuts', 'Space');
    return true;
  }

  /** Goes to the nearest wrong word, and makes one correction to it. */
  private async mendWord({ attributes }: TaggedSentence): Promise<boolean> {
    const placeAt = (offset: number) => this.screen.words.findLastIndex(({ start }) => start <= offset);
    const wrongAt = (place: number) =>
      FIELDS.filter((field) => differs(this.screen.words[place], attributes[place], field));
    if (!attributes.some((_, place) => wrongAt(place).length)) return false;
    await this.goTo((offset) => wrongAt(placeAt(offset)).length > 0);
    const place = placeAt(this.screen.cursor);
    const [word, gold, [field]] = [this.screen.words[place], attributes[place], wrongAt(place)];
    if (field === 'bunsetsu' || field === 'basePhrase') {
      // Where a base phrase stops starting, so does its bunsetsu.
      const endsBoth = word.fields.basePhrase === 'B' && gold.basePhrase === 'I';
      await this.press('units', FIELD_KEYS[endsBoth ? 'basePhrase' : field]);
      return true;
    }
    const left = this.screen.candidates.map((tooltip) => keysLeft(tooltip, gold));
    const shown = ROW.map(
      (name) =>
        `${FIELD_LABELS[name].en}: ${differs(word, gold, name) ? word.fields[name] || '?' : (gold[name] ?? '')}`,
    );
    if (1 + Math.min(...left) < keysLeft(shown.join('\n'), gold))
      await this.press('candidates', String(left.indexOf(Math.min(...left)) + 1));
    else if (TYPED.includes(field)) await this.type(field, word.fields[field]!, gold[field] ?? '');
    else await this.choose(field, word.fields[field]!, gold[field]);
    return true;
  }

  private async type(field: FieldName, from: string, to: string): Promise<void> {
    const { keys, typed } = retyping(from, to);
    await this.press('typing', TYPED.includes(field) ? FIELD_KEYS[field] : 'Enter', ...keys);
    this.count('typing', typed.length);
    if (typed.length) await this.page.keyboard.insertText(typed.join(''));
    await this.press('typing', 'Enter');
  }

  private async choose(field: FieldName, from: string, to?: string): Promise<void> {
    await this.press('lists', FIELD_KEYS[field]);
    if (!to) return this.press('lists', 'Delete');
    const turned = new Set<string>();
    while (this.screen.options.length) {
      const labels = [to, to.split('-').slice(1).join('-'), `${to.split('-')[0]}…`];
      const option = this.screen.options.find((text) => labels.includes(text.slice(2)));
      const hasMore = this.screen.options.at(-1)!.startsWith('0') && !turned.has(this.screen.options[0]);
      turned.add(this.screen.options[0]);
      if (!option && !hasMore) return this.type(field, from, to);
      await this.press('lists', option?.[0].toLowerCase() ?? '0');
    }
    if (this.screen.isTyping) throw new Error(`The editor has no list for ${field}.`);
  }

  private async goTo(isGoal: (offset: number) => boolean): Promise<void> {
    await this.press('moving', ...routeTo(this.screen, this.glowed, isGoal));
    if (!isGoal(this.screen.cursor)) throw new Error('The cursor did not go where its keys should take it.');
  }

  private async press(purpose: string, ...keys: string[]): Promise<void> {
    this.count(purpose, keys.length);
    for (const key of keys) await this.page.keyboard.press(key);
    if (keys.length) this.screen = await readScreen(this.page);
  }

  private count(purpose: string, keys: number): void {
    this.keys.set(purpose, (this.keys.get(purpose) ?? 0) + keys);
  }
}
