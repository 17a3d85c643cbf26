// What several commands say of a model.
import type { DevScore } from '../studio/models/dev-scores.ts';
import type { Exported } from '../studio/models/model-files.ts';
import { count } from './output.ts';

export const modelName = (run: number | null): string => (run === null ? 'The starter' : `Run ${run}`);

export const devScoreText = ({ f1, seen, sentences }: DevScore): string =>
  `dev F1 ${f1.toFixed(2)}${seen ? ` (too good: it has learnt ${seen} of the ${count(sentences, 'sentence')})` : ''}`;

export const exportLines = (file: string, { words, recipe, terms }: Exported): string[] => [
  `Wrote ${file}${words ? `, with ${count(words, 'word')} of the project's dictionary` : ''}.`,
  ...(recipe.ancestors.length ? [`It was fine-tuned from: ${recipe.ancestors.join(', then ')}.`] : []),
  'It descends from this data. Weigh the terms before you pass it on.',
  ...terms.map(({ en }) => `  ${en}`),
];
