import { cutSentences } from '../../formats/prose/sentences.ts';
import { foldedText } from '../../model/seen-text.ts';
import { listEntries } from '../../project/dictionary.ts';
import type { Project } from '../../project/project.ts';
import { heldOutTexts, textOf } from '../../project/sentences.ts';
import { heldOutVersion } from '../../project/training-text.ts';

/** A text and each sentence in it, folded as the network folds them. */
function formsOf(text: string): string[] {
  const sentences = cutSentences(text);
  return (sentences.length > 1 ? [text, ...sentences] : sentences).map(foldedText);
}

/** The one test of what nothing may learn from: whether a text shares a sentence with any of `heldOut`. */
export function overlapsWith(heldOut: readonly string[]): (text: string) => boolean {
  const forms = new Set(heldOut.flatMap(formsOf));
  return (text) => forms.size > 0 && formsOf(text).some((form) => forms.has(form));
}

const filters = new WeakMap<Project, { version: string; isHeldOut: (text: string) => boolean }>();

/** That test for a project's dev and test, annotated or not. It is the same function until they change. */
export function heldOutFilter(project: Project | null): (text: string) => boolean {
  if (!project) return overlapsWith([]);
  return project.read(() => {
    const version = heldOutVersion(project);
    if (filters.get(project)?.version !== version)
      filters.set(project, { version, isHeldOut: overlapsWith(heldOutTexts(project)) });
    return filters.get(project)!.isHeldOut;
  });
}

/** The project's own words, less those that were found in held-out text. */
export function learnableWords(project: Project): string[] {
  const isHeldOut = heldOutFilter(project);
  return listEntries(project).flatMap(({ word, heldOut, sentence }) =>
    heldOut || (sentence && isHeldOut(textOf(project, sentence) ?? '')) ? [] : word,
  );
}
