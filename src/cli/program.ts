import { Command } from 'commander';
import { VERSION } from '../package.ts';

export const program = new Command('kireme')
  .description('Build Japanese word-segmentation corpora.')
  .version(VERSION);

// Each command's file declares its options, and imports what does the work only when it runs.
