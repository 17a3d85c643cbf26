// Search, precedent and the consistency check read gold only through this file.
import { isWord } from '../../formats/corpora/attributes.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Annotator } from '../../project/annotators.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import type { Span } from '../../text/gaps.ts';
import { fieldsView, mapFields, type WordWith } from '../../text/gold-fields.ts';
import { type GoldView, goldView, type Verdict } from '../../text/gold.ts';
import { type LineFields, lineFieldsOf, votesWith, wordAttributes } from '../attributes.ts';
import type { Workspace } from './workspace.ts';

/** A sentence's gold by its id. Undefined where there is none to see. */
export type VisibleGold = (sentence: number) => GoldSentence | undefined;

/** Gold, less what rests on a colleague's vote while the person has blind work left. */
export function visibleGold({ gold, roster }: Workspace, person: Annotator): VisibleGold {
  const { sentences } = gold.current();
  if (!roster.hasBlindWork(person.id)) return (id) => sentences.get(id);
  return (id) => {
    const sentence = sentences.get(id);
    if (!sentence) return undefined;
    const { annotations: all, gaps } = sentence;
    const annotations = all.filter(({ annotator }) => annotator === null || annotator === person.id);
    if (annotations.length === all.length) return sentence;
    if (!annotations.length) return undefined;
    const view = goldView(all, gaps.length, { sealed: false, person: person.id, blind: true });
    return { ...sentence, gaps: view.gold, annotations };
  };
}

/** The same gold beside the person's own votes, for a sentence of `length` gaps. */
export function visibleViews(
  { gold, roster }: Workspace,
  person: Annotator,
): (sentence: number, length: number) => GoldView {
  const { sentences, sealed } = gold.current();
  const blind = roster.hasBlindWork(person.id);
  return (id, length) => {
    const { annotations = [] } = sentences.get(id) ?? sealed.get(id) ?? {};
    return goldView(annotations, length, { sealed: sealed.has(id), person: person.id, blind });
  };
}

/**
 * The same for the fields of a sentence's words, or of just some.
 * @param read Keeps the imported lines of sentences that are asked about word by word.
 */
export function visibleFields(
  { project, gold, roster }: Workspace,
  person: Annotator,
  read = new Map<number, LineFields>(),
): (sentence: number, words?: Span[]) => WordWith<Verdict>[] {
  const { sentences, sealed } = gold.current();
  const blind = roster.hasBlindWork(person.id);
  return (id, words) => {
    const sentence = sentences.get(id) ?? sealed.get(id);
    if (!sentence) return [];
    const onLines = read.get(id) ?? lineFieldsOf(project, sentence, sentence.annotations);
    if (words) read.set(id, onLines);
    const votes = votesWith(onLines, sentence.annotations, words);
    return fieldsView(votes, { sealed: sentence.sealed, person: person.id, blind });
  };
}

/** The gold fields of the words of a sentence that `visibleGold` gave. */
export function visibleAttributes(
  workspace: Workspace,
  person: Annotator,
): (sentence: GoldSentence) => WordAttributes[] {
  const { sentences } = workspace.gold.current();
  const fields = visibleFields(workspace, person);
  return (sentence) =>
    sentence === sentences.get(sentence.id)
      ? wordAttributes(workspace.project, sentence, sentence.annotations)
      : mapFields(fields(sentence.id), ({ gold }: Verdict) => gold || undefined).filter((word) =>
          isWord(sentence.gaps, word),
        );
}
