// Varied Japanese for the tests that learn. The sentences were written for this project and are model-labelled, by
// the JUMAN standard. They stand in the file by topic.
import { readFileSync } from 'node:fs';

/** Words are separated by spaces. */
export const SENTENCES = readFileSync(new URL('sentences.txt', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n');

/** Every fifth sentence is held out, so that both parts have every topic. */
export const TRAIN = SENTENCES.filter((_, i) => i % 5 !== 4);
export const HELD_OUT = SENTENCES.filter((_, i) => i % 5 === 4);

/** A line by a standard that is far from JUMAN's: a particle belongs to the word before it. */
export const withParticlesJoined = (line) => line.replace(/ ([はがをにのでとも])(?= )/g, '$1');
