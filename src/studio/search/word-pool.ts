// The sentences in which a suggestion could make a hit of a search by fields.
import type { Actor } from '../../project/annotators.ts';
import { getSetting } from '../../project/settings.ts';
import type { Standard } from '../../text/corpus.ts';
import { alternativesOf, type WordPattern } from '../../text/word-pattern.ts';
import type { Workspace } from '../cache/workspace.ts';
import { scanString, type Shelf } from './text-index.ts';

/**
 * What a word with this lemma is likely to start with, the longest first. In the JUMAN standard a lemma is spelt as
 * its word is, so there no conjugation changes what comes before the first hiragana.
 */
function stemsOf(lemma: string): { likely: string; sure?: string } {
  return {
    likely: lemma.replace(/(?<=[^])\p{sc=Hiragana}$/u, ''),
    sure: /^\P{sc=Hiragana}+/u.exec(lemma)?.[0],
  };
}

/** Strings that most hits hold, the likeliest first. Where they are `certain`, every hit holds one. */
function cluesOf(pattern: WordPattern[], standard: Standard): { strings: string[]; certain: boolean } {
  const longest = (pieces: string[]) => pieces.reduce((a, b) => (b.length > a.length ? b : a));
  const spelt = (key: 'word' | 'lemma') =>
    pattern.flatMap(({ [key]: value }) => {
      const { excludes, alternatives } = alternativesOf(key, value ?? '');
      const strings = alternatives.map(longest);
      return !excludes && strings.every(Boolean) ? [strings] : [];
    });
  const shortest = (strings: string[]) => Math.min(...strings.map(({ length }) => length));
  const rarestFirst = (a: string[], b: string[]) => shortest(b) - shortest(a);
  const [words] = spelt('word').sort(rarestFirst);
  const stems = (spelt('lemma').sort(rarestFirst).at(0) ?? []).map(stemsOf);
  const strings = [
    ...new Set([...stems.map(({ likely }) => likely), ...stems.flatMap(({ sure }) => sure ?? [])]),
  ];
  if (standard === 'juman' && stems.length && stems.every(({ sure }) => sure))
    return { strings, certain: true };
  return words ? { strings: words, certain: true } : { strings, certain: false };
}

/** The likeliest come first. The text is scanned only as far as the pages have come. */
export class WordPool {
  /** How much of the text has been scanned, from 0 to 1. */
  fraction = 0;
  private readonly ids: number[] = [];
  private readonly listed = new Set<number>();
  private readonly steps: Generator<void>;

  constructor(workspace: Workspace, actor: Actor, shelves: Shelf[], pattern: WordPattern[]) {
    this.steps = this.scan(workspace, actor, shelves, pattern);
  }

  /** Undefined past the last. */
  at(index: number): number | undefined {
    while (index >= this.ids.length && !this.steps.next().done);
    return this.ids.at(index);
  }

  private readonly add = (id: number): boolean => {
    if (!this.listed.has(id)) this.ids.push(id);
    this.listed.add(id);
    return true;
  };

  private *scan({ project, gold }: Workspace, actor: Actor, shelves: Shelf[], pattern: WordPattern[]) {
    const { strings, certain } = cluesOf(pattern, getSetting(project, 'standard'));
    for (const [pass, string] of strings.entries()) {
      for (const [i, shelf] of shelves.entries()) {
        scanString([shelf], string, ({ ids }, index) => this.add(ids[index]));
        if (certain) this.fraction = (pass + i / shelves.length) / strings.length;
        yield;
      }
    }
    // A person may give a word any lemma, and their own votes are found whether or not they are gold.
    const { sentences, sealed } = gold.current();
    for (const { id, annotations } of [...sentences.values(), ...sealed.values()])
      if (annotations.some(({ annotator, attributes }) => annotator === actor.id && attributes)) this.add(id);
    for (const [i, { ids }] of certain ? [] : shelves.entries()) {
      ids.forEach(this.add);
      this.fraction = i / shelves.length;
      yield;
    }
  }
}
