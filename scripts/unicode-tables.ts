// Makes the engine's Unicode tables from this runtime's properties and normalisation and from the grapheme library that
// the editor uses, so that no host of the engine needs either.
import { countGraphemes, GraphemeCategory, graphemeSegments } from 'unicode-segmenter/grapheme';
import { compatibilityForm } from '../src/text/radicals.ts';

type Table = [key: number, value: number][];

/** Type 1 is the first of these; a symbol matches none. Every model depends on them, so they never change. */
const TYPES = [
  /\p{sc=Hiragana}/u,
  /\p{sc=Katakana}/u,
  /[〇一二三四五六七八九十百千万億兆]/u,
  /[\p{sc=Han}〆]/u,
  /[ー〜~]/u,
  /\p{Nd}/u,
  /\p{L}/u,
  /\s/u,
  /[、。,!?「」『』()[\]【】]/u,
  /[・.]/u,
];
/** Classes beyond the library's categories, for the rule about Indic conjuncts. */
const [CONSONANT, LINKER, NON_JOINER] = [15, 16, 17];
const [KA, VIRAMA] = ['\u0915', '\u094d'];

const codeOf = (character: string) => character.codePointAt(0)!;

/** Planes 4 to 13, 15 and 16 hold nothing that has a property, so the first code point after plane 3 stands for them. */
function* characters(): Generator<string> {
  for (let code = 0; code <= 0x40000; code++) yield String.fromCodePoint(code);
  for (let code = 0xe0000; code <= 0xe1000; code++) yield String.fromCodePoint(code);
}

function graphemeClass(character: string): number {
  const [{ _catBegin: category }] = graphemeSegments(character);
  if (category === GraphemeCategory.Any) return countGraphemes(KA + VIRAMA + character) === 1 ? CONSONANT : 0;
  if (category !== GraphemeCategory.Extend) return category;
  if (countGraphemes(KA + character + KA) === 1) return LINKER;
  return countGraphemes(KA + VIRAMA + character + KA) === 1 ? category : NON_JOINER;
}

function ranges(valueOf: (character: string) => number): Table {
  const table: Table = [];
  for (const character of characters()) {
    const value = valueOf(character);
    if (value !== table.at(-1)?.[1]) table.push([codeOf(character), value]);
  }
  return table;
}

/** JavaScript does not give combining classes, but their order shows in what NFD swaps. */
function combiningRanks(): Table {
  const swaps = (a: string, b: string) => (a + b).normalize('NFD') !== a + b;
  const marks = [...characters()]
    .filter((mark) => /\p{M}/u.test(mark) && mark.normalize('NFD') === mark)
    .filter((mark) => swaps('\u0345', mark) || swaps(mark, '\u0334'))
    .sort((a, b) => +swaps(a, b) - +swaps(b, a));
  let rank = 1;
  const ranks = new Map(marks.map((mark, i) => [mark, (rank += +(i > 0 && swaps(mark, marks[i - 1])))]));
  return ranges((character) => ranks.get(character) ?? 0);
}

function normalForms() {
  const decomposed: number[] = [];
  const decompositions: Table = [];
  const composites: Table = [];
  const seconds = new Map<number, number>();
  for (const character of characters()) {
    const parts = character.normalize('NFKD');
    if (parts === character || /[가-힣]/.test(character)) continue;
    decompositions.push([codeOf(character), decomposed.length * 32 + [...parts].length]);
    decomposed.push(...[...parts].map(codeOf));
    const canonical = [...character.normalize('NFD')];
    if (canonical.length < 2 || character.normalize('NFC') !== character) continue;
    const second = codeOf(canonical.pop()!);
    if (!seconds.has(second)) seconds.set(second, seconds.size + 1);
    composites.push([
      codeOf(canonical.join('').normalize('NFC')) * 256 + seconds.get(second)!,
      codeOf(character),
    ]);
  }
  return { decomposed, decompositions, composites, seconds: [...seconds] };
}

const array = (name: string, numbers: number[]) =>
  `export const ${name} = memory.data<u32>([${numbers.join()}]);\n`;

function table(name: string, entries: Table): string {
  entries.sort(([a], [b]) => a - b);
  return array(name, [entries.length, ...entries.map(([key]) => key), ...entries.map(([, value]) => value)]);
}

/** The source of unicode.generated.ts. */
export function unicodeTables(): string {
  const { decomposed, decompositions, composites, seconds } = normalForms();
  const typeOf = (character: string) =>
    TYPES.findIndex((pattern) => pattern.test(character)) + 1 || TYPES.length + 1;
  const radicals = Array.from({ length: 0x80 }, (_, i) => 0x2e80 + i);
  return [
    table(
      'PROPERTIES',
      ranges((character) => graphemeClass(character) * 256 + typeOf(character)),
    ),
    table(
      'RADICALS',
      radicals.map((code) => [code, codeOf(compatibilityForm(String.fromCodePoint(code)))]),
    ),
    table('COMBINING_RANKS', combiningRanks()),
    table('DECOMPOSITIONS', decompositions),
    array('DECOMPOSED', decomposed),
    table('SECONDS', seconds),
    table('COMPOSITES', composites),
  ].join('');
}
