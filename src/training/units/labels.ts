import { MOST_LABELS, MOST_OPTIONS, type UnitsHeader } from '../../model/units/file.ts';
import { UPOS_BY_LEVELS } from '../../text/upos.ts';

/** The labels that each kind of word can have. A parent's keep their places, since its weights go by place. */
export class LabelChoices {
  private readonly numbers: Map<string, number>;
  private readonly lists: Map<number, number[]>;

  constructor({ labels, choices }: UnitsHeader) {
    this.numbers = new Map(labels.map((label, i) => [label, i + 1]));
    this.lists = new Map(choices.map(([key, ...list]) => [key, list]));
  }

  private numberOf(label: string): number {
    if (!this.numbers.has(label) && this.numbers.size < MOST_LABELS)
      this.numbers.set(label, this.numbers.size + 1);
    return this.numbers.get(label) ?? 0;
  }

  /** Gives the label's place among those of the key, or -1 if there is no room for it. */
  add(key: number, label: string): number {
    const list = this.lists.get(key) ?? [];
    const number = this.numberOf(label);
    if (number && !list.includes(number) && list.length < MOST_OPTIONS)
      this.lists.set(key, [...list, number]);
    return this.lists.get(key)?.indexOf(number) ?? -1;
  }

  count(key: number): number {
    return this.lists.get(key)?.length ?? 0;
  }

  forHeader(withUsual: boolean): Pick<UnitsHeader, 'labels' | 'choices' | 'usual'> {
    const usual = (withUsual ? [...UPOS_BY_LEVELS] : [])
      .sort(([a], [b]) => b.length - a.length)
      .map((pair) => pair.map((label) => this.numberOf(label)))
      .filter((pair) => pair.every(Boolean));
    return {
      labels: [...this.numbers.keys()],
      choices: [...this.lists].map(([key, list]) => [key, ...list]),
      usual: usual.flat(),
    };
  }
}
