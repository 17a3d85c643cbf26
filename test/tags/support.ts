import { loadModel } from '../../src/model/index.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { fromWords, spansOf } from '../../src/text/gaps.ts';
import { madeUpLines } from '../support/lines.ts';

const PARTICLES = ['が', 'で', 'を', 'の'];

/** A made-up tag set in which nouns and verbs take their tags from the next word. */
function tagsOf(word, next) {
  if (/^[、。]$/.test(word)) return { pos: 'P' };
  if (PARTICLES.includes(word)) return { pos: 'K-case' };
  if (next === '。') return { pos: 'V', conjugationType: 'plain', conjugationForm: 'past' };
  if (/[てで]$/.test(word)) return { pos: 'V', conjugationType: 'plain', conjugationForm: 'te' };
  return { pos: next === 'が' ? 'N-subject' : 'N-other' };
}

export function toTagged(line, tag = tagsOf) {
  const words = line.split(' ');
  const { text, gaps } = fromWords(words);
  return {
    text,
    gaps,
    attributes: spansOf(gaps).map((span, i) => ({ ...span, ...tag(words[i], words[i + 1]) })),
  };
}

/** In every other line が and を change places, so that a noun alone does not tell its tag. */
export const madeUpTagged = (count) =>
  madeUpLines(count).map((line, i) => toTagged(i % 2 ? line.replace(/ が (.*) を /, ' を $1 が ') : line));

/** Model-labelled: the JUMAN starter tags the words as they are cut. */
export async function withStarterTags(gold) {
  const { tag } = await loadModel(starterFor('juman'));
  return gold.map(({ text, gaps }) => ({ text, gaps, attributes: tag(text, gaps) }));
}

export const tagsIn = (words) =>
  words.map(({ pos, conjugationForm }) => [pos, conjugationForm].join(' ').trim());

/** MeCab's output with IPAdic's columns. */
export const asMecab = (sentences) =>
  sentences
    .map(({ text, attributes }) => {
      const lines = attributes.map(({ start, end, pos, conjugationType = '*', conjugationForm = '*' }) => {
        const [top, lower = '*'] = pos.split('-');
        return `${text.slice(start, end)}\t${top},${lower},*,*,${conjugationType},${conjugationForm},*,*,*\n`;
      });
      return `${lines.join('')}EOS\n`;
    })
    .join('');

/** Some fields of each word of a line that has a space between its words. */
export function rowsIn(model, line, ...fields) {
  const { text, gaps } = fromWords(line.split(' '));
  return model
    .tag(text, gaps)
    .map((word) => fields.flatMap((field) => word[field] ?? []).join(' ') || undefined);
}
