// Gives each word of a sentence its row of fields.
export { tagRows } from './choose';
export { analyseRows } from './doubt';
export { forgetListedWords, listWord, unlistWord } from './listed-words';
export { openRows, rowFields } from './open';
