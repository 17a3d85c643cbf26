import type { Recipe } from '../../src/model/recipe-types.ts';

const BY_SA_4 = { terms: 'CC BY-SA 4.0', url: 'https://creativecommons.org/licenses/by-sa/4.0/' };
const BY_SA_3 = { terms: 'CC BY-SA 3.0', url: 'https://creativecommons.org/licenses/by-sa/3.0/' };
const BSD = { terms: 'BSD 3-clause' };

const starter = (name: string, sources: Recipe['sources']): Recipe => ({
  name: `${name} starter 0.2.0`,
  start: 'scratch',
  ancestors: [],
  sources,
  complete: true,
});

/** The cards in models/ say the same at more length. */
export const RECIPES = {
  juman: starter('JUMAN', [
    { name: 'KWDLC', role: 'gold', by: 'Kyoto University', terms: 'For research, with no formal licence' },
    { name: 'WAC', role: 'gold', by: "Kyoto University and Wikipedia's authors", ...BY_SA_4 },
    { name: 'KNBC', role: 'gold', by: 'Kyoto University and NTT', ...BSD },
    { name: 'JUMAN dictionary', role: 'dictionary', by: 'University of Tokyo and Taku Kudo', ...BSD },
  ]),
  unidic: starter('UniDic', [
    { name: 'UD Japanese GSD', role: 'gold', by: 'The Universal Dependencies contributors', ...BY_SA_4 },
    { name: 'wiki-kyoto', role: 'analyser', by: "Wikipedia's authors and NICT", ...BY_SA_3 },
    { name: 'UniDic 3.1.1', role: 'dictionary', by: 'The UniDic Consortium', ...BSD },
  ]),
};
