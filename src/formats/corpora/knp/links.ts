// Features that point at a base phrase by its sentence's id and its number.
import type { Merged } from '../../common/chunks.ts';
import { type Part, partWith } from './divided.ts';

/** What became of a sentence that links may point into. */
export interface Destination {
  id: string;
  /** Absent when its base phrases keep their numbers. */
  numbers?: Merged['numbers'];
  divided?: Map<number, Part[]>;
}

/** A link's new id and number, or undefined if what it pointed at is gone. */
type Resolve = (id: string, number: string, word?: string) => { id: string; number: string } | undefined;

const REL = /<rel (?:[^>"]|"[^"]*")*? sid="([^"]+)" (?:id|tag)="(\d+)"\/>/g;
/** KNBC's case and anaphora, as in <C用;【猫】;ガ;0;3;9.999:SID(同一文):3タグ>. */
const CASE = /(<C用;【[^】]*】;[^;>]*;-?\d+;)(\d+)(;[\d.]+:)([^(>]+)(\([^)>]*\):)\d+([^>]*>)/g;
/** One case of KNP's analysis, as in ヲ/C/猫/3/0/SID. */
const ANALYSED_CASE = /\/[A-Z]\/[^/;>]*\/(\d+)\/(\d+)\/([^/;>]+)(?=[;>])/g;

/** The sentence ids in those. Most corpora have only the first kind, which is far quicker to look for alone. */
const REL_ID = / sid="([^"]+)"/g;
const ANY_LINKED_ID = / sid="([^"]+)"|;[\d.]+:([^(>]+)\(|\/\d+\/\d+\/([^/;>]+)[;>]/g;

/** Keeps links true as sentences are corrected, renamed or left out. */
export class Links {
  renumbered = 0;
  dropped = 0;

  constructor(
    private readonly destinations: Map<string, Destination>,
    private readonly numberKey: 'id' | 'tag',
  ) {}

  private readonly resolve: Resolve = (id, number, word) => {
    const destination = this.destinations.get(id);
    const parts = destination?.divided?.get(Number(number));
    const whole = destination?.numbers ? destination.numbers[Number(number)]?.toString() : number;
    const moved = parts && word ? partWith(parts, word)?.toString() : whole;
    if (!destination || moved === undefined) {
      this.dropped++;
      return undefined;
    }
    if (moved !== number) this.renumbered++;
    return { id: destination.id, number: moved };
  };

  rewrite(features: string): string {
    const { resolve, numberKey } = this;
    let result = features;
    if (result.includes('<rel ')) {
      result = result.replace(REL, (tag, id: string, number: string) => {
        const to = resolve(id, number, / target="([^"]*)"/.exec(tag)?.[1]);
        return to
          ? `${tag.slice(0, tag.lastIndexOf(' sid="'))} sid="${to.id}" ${numberKey}="${to.number}"/>`
          : '';
      });
    }
    if (result.includes('<C用;')) {
      result = result.replace(CASE, (tag, ...[opening, number, score, id, distance, unit]: string[]) => {
        const to = resolve(id, number, /【(.*)】/.exec(opening)?.[1]);
        if (to?.id === id && to.number === number) return tag;
        return to ? opening + to.number + score + to.id + distance + to.number + unit : '';
      });
    }
    if (result.includes('<格解析結果:')) {
      result = result.replace(ANALYSED_CASE, (item, number: string, distance: string, id: string) => {
        const to = resolve(id, number, item.split('/')[2]);
        return to ? `${item.split('/', 3).join('/')}/${to.number}/${distance}/${to.id}` : '/U/-/-/-/-';
      });
    }
    return result;
  }

  /** Rewrites the chunk lines of a sentence that is otherwise untouched, and only if a link has moved. */
  rewriteLines(lines: string): string {
    const moved = (id: string) => {
      const destination = this.destinations.get(id);
      return destination?.id !== id || destination.numbers;
    };
    for (const match of lines.matchAll(/<C用;|<格解析結果:/.test(lines) ? ANY_LINKED_ID : REL_ID)) {
      if (!moved(match[1] ?? match[2] ?? match[3])) continue;
      return lines.replace(/^([*+](?: [-\dDPIA]+)*)( +<.*)$/gm, (_, chunk: string, features: string) => {
        return chunk + tidy(this.rewrite(features));
      });
    }
    return lines;
  }
}

export const tidy = (features: string): string => (features.includes('<') ? features : '');
