import { CUT } from '../../../text/gaps.ts';
import type { Message } from '../../../text/message.ts';
import type { Losses, OutputSentence } from '../../common/format.ts';

export const ENTITIES: Message = {
  en: 'Named entities that no longer fit the words or phrases are dropped.',
  ja: '語や基本句と合わなくなった固有表現は削除されます。',
};

export const ENTITY = /<NE(?:-OPTIONAL)?:[A-Z]+:(?!(?:head|middle|tail|single)>)([^>]+)>/g;

/** Drops each named entity that a correction has left starting or ending inside a word. */
export function keepEntities(
  { sentence, gaps, source }: OutputSentence,
  features: string,
  losses: Losses,
): string {
  const before = source?.parsed.filled ?? source?.parsed.gaps ?? gaps;
  if (before === gaps) return features;
  const fits = (name: string, cuts: string) => {
    const isCut = (index: number) => (cuts[[...sentence.text.slice(0, index)].length - 1] ?? CUT) === CUT;
    for (let at = sentence.text.indexOf(name); at >= 0; at = sentence.text.indexOf(name, at + 1)) {
      if (isCut(at) && isCut(at + name.length)) return true;
    }
    return false;
  };
  return features.replace(ENTITY, (tag, name: string) => {
    if (fits(name, gaps) || !fits(name, before)) return tag;
    losses.add(ENTITIES, sentence);
    return '';
  });
}
