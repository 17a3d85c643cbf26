// How a treebank's sentence survives a correction.
import type { Span } from '../../../text/gaps.ts';
import type { Word } from '../../common/format.ts';
import { alignTokens } from '../../common/tokens.ts';
import { editRow } from './edit-row.ts';
import { DEPREL, DEPS, FEATS, HEAD, ID, LEMMA, MISC_KEYS, miscValue, type Token, UPOS } from './parse.ts';
import { type Heads, isFunctional, isOddAuxiliary, lacksPronType, mendRelations } from './relations.ts';
import { newTokens, numberRows, setMisc } from './rows.ts';

const overlap = (a: Span, b: Span) => Math.min(a.end, b.end) - Math.max(a.start, b.start);
const best = <T>(items: T[], score: (item: T) => number): T =>
  items.reduce((a, b) => (score(b) > score(a) ? b : a));

/** The old and new tokens that cover the same text. */
function groupsOf(old: Token[], forms: Word[]): [Token[], Word[]][] {
  const groups = [...alignTokens(old, forms)];
  // Spacing that became or ceased to be part of a token can leave tokens over at the end.
  const [before, after] = groups[groups.length - 1];
  return groups.with(-1, [old.slice(old.indexOf(before[0])), forms.slice(forms.indexOf(after[0]))]);
}

function depthOf(row: string[], heads: Heads): number {
  let depth = 0;
  for (let head = heads.get(row); head && depth < heads.size; head = heads.get(head)) depth++;
  return depth;
}

function bunsetsuOf(tokens: Token[]): Token[][] {
  const bunsetsu: Token[][] = [];
  for (const token of tokens) {
    if (!bunsetsu.length || miscValue(token.cells, MISC_KEYS.bunsetsu) === 'B') bunsetsu.push([]);
    bunsetsu[bunsetsu.length - 1].push(token);
  }
  return bunsetsu;
}

const extentOf = (tokens: Token[]) => `${tokens[0].start}-${tokens[tokens.length - 1].end}`;

/** Counts of the words that a correction has changed in each way. */
export const noChanges = () => ({ recut: 0, relabelled: 0, untagged: 0, oddAuxiliaries: 0, pronouns: 0 });

/**
 * The tokens after a correction, numbered. Where words were recut, the new word that best covers the highest old
 * one takes its place in the tree and the others attach to it, so the heads still form a tree.
 */
export function correctTokens(
  old: Token[],
  forms: Word[],
  withInfo: boolean,
): { tokens: Token[] } & ReturnType<typeof noChanges> {
  const rows = old.flatMap((token) => token.words);
  const before: Heads = new Map(rows.map((cells) => [cells, rows[Number(cells[HEAD]) - 1]]));
  const extents = new Set(bunsetsuOf(old).map(extentOf));
  const heads: Heads = new Map();
  const successors = new Map<string[], string[]>();
  /** The rows that were merged into another's place, whose dependents had a relation to a different word. */
  const absorbed = new Set<string[]>();
  const changed = new Set<string[]>();
  const tokens: Token[] = [];
  let { recut, relabelled, untagged, oddAuxiliaries, pronouns } = noChanges();
  const warned = new Set(rows.filter(lacksPronType));
  const addChanged = (row: string[], { upos, supplied }: Word) => {
    changed.add(row);
    if (row[HEAD] === '_' || !isOddAuxiliary(row)) return;
    // Only a person's word outweighs UD's list.
    if (upos && !supplied?.includes('upos')) oddAuxiliaries++;
    else {
      row[UPOS] = 'X';
      untagged++;
    }
  };
  for (const [gone, come] of groupsOf(old, forms)) {
    const [{ cells, start, end }] = gone;
    if (gone.length === 1 && come.length === 1 && start === come[0].start && end === come[0].end) {
      const [lemma, upos] = [cells[LEMMA], cells[UPOS]];
      editRow(cells, come[0], withInfo);
      if (cells[UPOS] === '_' && cells[HEAD] !== '_' && upos !== '_') cells[UPOS] = 'X';
      if (cells[UPOS] !== upos || cells[LEMMA] !== lemma) {
        addChanged(cells, come[0]);
        // The features described the word as it was analysed.
        cells[FEATS] = '_';
      }
      for (const row of gone[0].words) heads.set(row, before.get(row));
      tokens.push(gone[0]);
      continue;
    }
    const made = newTokens(come, withInfo);
    const candidates = gone.flatMap((token) => token.words.map((row) => ({ token, row })));
    const top = best(candidates, ({ row }) => -depthOf(row, before));
    // Punctuation heads nothing.
    const successor = best(
      made,
      (token) => overlap(token, top.token) - (token.cells[UPOS] === 'PUNCT' ? 1e6 : 0),
    ).cells;
    for (const { row } of candidates) {
      successors.set(row, successor);
      if (row !== top.row) absorbed.add(row);
    }
    for (const [i, { cells: row }] of made.entries()) {
      if (row[UPOS] === '_' && top.row[UPOS] !== '_') row[UPOS] = 'X';
      if (top.row[HEAD] === '_') continue;
      const isSuccessor = row === successor;
      // What marks a case or an aspect is a particular word, so another word does not take that over.
      const keepsRelation = isSuccessor && !isFunctional(top.row);
      if (isSuccessor && !keepsRelation) relabelled++;
      [row[HEAD], row[DEPREL]] = [isSuccessor ? top.row[HEAD] : '', keepsRelation ? top.row[DEPREL] : 'dep'];
      heads.set(row, isSuccessor ? before.get(top.row) : successor);
      addChanged(row, come[i]);
    }
    tokens.push(...made);
    recut += made.length;
  }
  for (const [row, head] of heads) {
    if (
      head &&
      absorbed.has(head) &&
      (!isFunctional(row) || row[DEPREL] === 'fixed') &&
      row[DEPREL] !== 'dep'
    ) {
      row[DEPREL] = 'dep';
      relabelled++;
    }
    heads.set(row, head && (successors.get(head) ?? head));
  }
  relabelled += mendRelations(changed, heads);
  numberRows(tokens);
  for (const cells of tokens.flatMap((token) => token.words)) {
    const head = heads.get(cells);
    if (head) cells[HEAD] = head[ID];
    if (recut + relabelled) cells[DEPS] = '_';
    if (cells[HEAD] !== '_' && lacksPronType(cells) && !warned.has(cells)) pronouns++;
  }
  // A word's role in its bunsetsu was given for the bunsetsu as it was.
  for (const bunsetsu of bunsetsuOf(tokens))
    if (!extents.has(extentOf(bunsetsu)))
      for (const { cells } of bunsetsu) setMisc(cells, 'BunsetuPositionType');
  return { tokens, recut, relabelled, untagged, oddAuxiliaries, pronouns };
}
