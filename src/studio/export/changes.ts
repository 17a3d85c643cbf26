// The rows of `changes.tsv`.
import { asText } from '../../formats/tables/write-delimited.ts';
import { annotationsOf } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { labelOf, type Sentence } from '../../project/sentences.ts';
import { predecessorsOf } from '../../project/successions.ts';
import { type Gaps, isComplete, wordsOf } from '../../text/gaps.ts';
import { votesOfKind } from '../../text/gold.ts';
import type { CorpusSentence } from '../../formats/types.ts';

const importedGaps = (project: Project, { id }: Sentence): Gaps | undefined =>
  votesOfKind(annotationsOf(project, id), 'imported')[0]?.gaps;

const spell = (text: string, gaps: Gaps | undefined) =>
  gaps !== undefined && isComplete(gaps) ? wordsOf({ text, gaps }).join('|') : text;

function changeTo(
  project: Project,
  sentence: Sentence,
  { text, gaps, filled, supplied }: CorpusSentence,
): string[] | null {
  const after = spell(text, filled ?? gaps);
  if (predecessorsOf(project, sentence.id).length) return ['new', '', after];
  if (gaps === undefined) return null;
  const annotations = annotationsOf(project, sentence.id);
  const before = votesOfKind(annotations, 'imported')[0]?.gaps;
  if (filled !== undefined) return ['filled by the model', spell(text, before), after];
  if (before !== gaps && !isComplete(gaps)) return ['partly decided', spell(text, before), after];
  if (before !== gaps) return [before === undefined ? 'annotated' : 'words', spell(text, before), after];
  if (annotations.some(({ kind, attributes }) => kind !== 'imported' && kind !== 'suggestion' && attributes))
    return ['attributes', after, after];
  return supplied?.length ? ['fields filled by the model', after, after] : null;
}

/** A spreadsheet takes a leading quote for the start of a quoted field. */
function toCell(text: string): string {
  const line = text.replace(/[\t\r\n]/g, (character) => JSON.stringify(character).slice(1, -1));
  return line.startsWith('"') ? `'${line}` : asText(line);
}

const toRow = (cells: string[]) => `${cells.map(toCell).join('\t')}\n`;

export const CHANGES_HEADER = toRow(['id', 'change', 'before', 'after']);

/** Empty if the sentence is as it came. */
export function changeRow(project: Project, sentence: Sentence, outgoing: CorpusSentence): string {
  const change = changeTo(project, sentence, outgoing);
  return change ? toRow([labelOf(sentence), ...change]) : '';
}

export const leftOutRow = (sentence: Sentence): string =>
  toRow([labelOf(sentence), 'left out as unfinished', sentence.text, '']);

export const setAsideRow = (project: Project, sentence: Sentence): string =>
  toRow([
    labelOf(sentence),
    sentence.state === 'excluded' ? 'excluded' : 'replaced',
    spell(sentence.text, importedGaps(project, sentence)),
    '',
  ]);
