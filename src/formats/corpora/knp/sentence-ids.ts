// The S-ID that each sentence is written under. In KNBC it is also the name of the sentence's file.
import type { OutputSentence } from '../../common/format.ts';
import { asciiName, UniqueNames } from '../../common/names.ts';
import { type Dialect, KNBC_ID } from './parse.ts';

/** @param ids The S-IDs that the sentences came with. */
export type IdGiver = (document: OutputSentence[], ids: (string | undefined)[]) => string[];

/** rhoknp keeps only ASCII ids. A sentence's own S-ID stays as it is, since links name it. */
function plainIds(): IdGiver {
  let count = 0;
  return (document, ids) =>
    document.map(({ sentence }, i) => sentence.alias ?? ids[i] ?? asciiName(sentence.id ?? String(++count)));
}

/** NLTK and KNBC's scripts expect ARTICLE-1-SENTENCE-PART, where the article ends in a digit. */
function knbcIds(): IdGiver {
  const articles = new UniqueNames();
  const taken = new Set<string>();
  /** The articles that are written under the names that their sentences' ids have. */
  const begun = new Set<string>();
  return (document, ids) => {
    const own = document.map(({ sentence }, i) =>
      KNBC_ID.exec(sentence.alias ?? ids[i] ?? sentence.id ?? ''),
    );
    const wanted = own.find(Boolean)?.[1] ?? document[0].sentence.document ?? 'article';
    const plain = asciiName(wanted).replaceAll('-', '_').slice(0, 60);
    // A long article comes in several parts.
    const goesOn = begun.has(plain) && own.every((match) => match && !taken.has(match[0]));
    const article = goesOn
      ? plain
      : articles.claim(/^(?!com\d$|lpt\d$).*\d$/i.test(plain) ? plain : `${plain}_1`);
    const kept = own.map((match) => {
      const usable = match?.[1] === article && match[0].length < 100 && !taken.has(match[0]);
      return usable && taken.add(match[0]) ? match : undefined;
    });
    const numbered = kept.some(Boolean);
    if (numbered) begun.add(article);
    let [number, part] = [0, 1];
    return kept.map((match) => {
      if (match) {
        [number, part] = [Number(match[2].slice(-9)), Number(match[3].slice(-9))];
        return match[0];
      }
      // Among sentences that have numbers, a new one sorts as a further part of the one before.
      for (;;) {
        if (numbered) part++;
        else number++;
        const id = `${article}-1-${number}-${String(part).padStart(2, '0')}`;
        if (!taken.has(id) && taken.add(id)) return id;
      }
    });
  };
}

export const idGiver = (dialect: Dialect, ownLayout: boolean): IdGiver =>
  dialect === 'knbc' && ownLayout ? knbcIds() : plainIds();
