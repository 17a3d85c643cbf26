// A user dictionary for MeCab: https://taku910.github.io/mecab/dic.html
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readingIn } from '../../text/kana.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import { UNIDIC_EDITIONS } from '../corpora/mecab/features.ts';
import { readTables } from '../tables/rows.ts';
import { csvLine } from './csv.ts';
import { endingsOf, type Form, type Paradigm, type Row, tailsOf } from './paradigm.ts';
import type { Target } from './target.ts';

/** How a system dictionary arranges the features after the cost. */
interface Columns {
  name: string;
  levels: number;
  /** Where the dictionary form is, counted from the first feature. */
  base: number;
  /** The features after the conjugation form. */
  rest(row: Row): (string | undefined)[];
  /** Where the word's reading is, if not among those. */
  reading?: number;
}

const JUMAN: Columns = {
  name: 'JUMAN',
  levels: 2,
  base: 4,
  rest: ({ base, reading }) => [base, reading && readingIn('juman', reading)],
};
const IPADIC: Columns = {
  name: 'IPAdic',
  levels: 4,
  base: 6,
  rest: ({ base, reading, form, term }) => [base, reading, form.name ? undefined : term.pronunciation],
};
const UNIDIC: Columns = {
  name: 'UniDic',
  levels: 4,
  base: 10,
  rest({ term, base, surface, form }) {
    const lemmaReading = term.lemmaReading ?? (term.reading && readingIn('unidic', term.reading));
    const sound = form.name ? undefined : term.pronunciation;
    return [lemmaReading, term.lemma ?? base, surface, sound, base, sound, term.origin];
  },
};

const FIRST_FEATURE = 4;

function columnsFor(features: number): Columns {
  const edition = UNIDIC_EDITIONS.find(({ size }) => features >= size);
  return edition ? { ...UNIDIC, reading: edition.reading } : features >= 9 ? IPADIC : JUMAN;
}

const NOT_SOURCES: Message = {
  en: "This is not the source of a MeCab dictionary. Name the folder that has the dictionary's CSV files, such as Noun.csv or lex.csv.",
  ja: 'MeCab 辞書のソースではありません。Noun.csv や lex.csv など、辞書の CSV ファイルがあるフォルダーを指定してください。',
};

/** What the rows of one tag, conjugation type and form have been seen with. */
interface Census {
  names: [pos: string, type: string, form: string];
  ids: Map<string, number>;
  tails: Map<string, number>;
  endings: Map<string, number>;
  costs: number[];
}

const add = (counts: Map<string, number>, key: string, count = 1) =>
  counts.set(key, (counts.get(key) ?? 0) + count);
const commonestFirst = (counts: Map<string, number>) => [...counts].sort((a, b) => b[1] - a[1]);
const stated = (cell = '*') => (cell === '*' ? '' : cell);

/** A form may have several spellings, as 書こう and 書こ are. A rarer one belongs to some words only. */
const USUAL_SHARE = 0.5;

function formsOf({ names, ids, tails, costs }: Census): Form[] {
  const [left, right] = commonestFirst(ids)[0][0].split(' ').map(Number);
  const cost = costs.sort((a, b) => a - b)[costs.length >> 1];
  const spellings = names[1] ? commonestFirst(tails) : [[' ', 1] as const];
  return spellings
    .filter(([, count]) => count >= USUAL_SHARE * spellings[0][1])
    .map(([spelling]) => spelling.split(' '))
    .map(([from, to]) => ({ name: names[2], from, to, left, right, cost }));
}

function paradigmsOf(censuses: Iterable<Census>): Paradigm[] {
  const paradigms = new Map<string, Paradigm>();
  for (const census of censuses) {
    const [pos, conjugationType] = census.names;
    const key = `${pos} ${conjugationType}`;
    const paradigm: Paradigm = paradigms.get(key) ?? { pos, conjugationType, endings: new Map(), forms: [] };
    paradigms
      .set(key, paradigm)
      .get(key)!
      .forms.push(...formsOf(census));
    for (const [ending, count] of census.endings) add(paradigm.endings, ending, count);
  }
  return [...paradigms.values()];
}

function* sourceRows(path: string): Generator<string[]> {
  const files = statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path];
  for (const file of files.filter((name) => /\.csv$/i.test(name)).sort()) {
    // Debian's JUMAN dictionary has a few broken lines.
    for (const { rows } of readTables(file, { delimiter: () => ',', onProblem() {} }))
      for (const { cells } of rows)
        if (cells.length >= FIRST_FEATURE + 7 && /^\d+$/.test(cells[1])) yield cells;
  }
}

/** A word of gold does best at its class's median cost. A person's own word is meant to win, and the more so the longer it is. */
const costOf = ({ form, base, term }: Row): number =>
  term.count ? form.cost : Math.max(-0x7fff, form.cost - 2000 - 1000 * base.length);

/** Learns each class's commonest context ids, median cost and conjugated forms from a dictionary's CSV sources. */
export function mecabTarget(path: string, wanted: ReadonlySet<string>): Target {
  const censuses = new Map<string, Census>();
  const listed = new Set<string>();
  let features = 0;
  let columns = JUMAN;
  for (const cells of sourceRows(path)) {
    if (!features) columns = columnsFor((features = cells.length - FIRST_FEATURE));
    const { levels, base: baseAt } = columns;
    const [surface, left, right, cost] = cells;
    const key = cells.slice(FIRST_FEATURE, FIRST_FEATURE + levels + 2).join();
    let census = censuses.get(key);
    if (!census) {
      const names = key.split(',').map(stated);
      const pos = names.slice(0, levels).filter(Boolean).join('-');
      census = {
        names: [pos, names[levels], names[levels + 1]],
        ids: new Map(),
        tails: new Map(),
        endings: new Map(),
        costs: [],
      };
      censuses.set(key, census);
    }
    if (wanted.has(surface)) listed.add(surface);
    add(census.ids, `${left} ${right}`);
    census.costs.push(Number(cost));
    if (!census.names[1]) continue;
    const base = cells[FIRST_FEATURE + baseAt];
    add(census.tails, tailsOf(base, surface).join(' '));
    if (base === surface) for (const ending of endingsOf(base)) add(census.endings, ending);
  }
  if (!censuses.size) throw new KiremeError(located(path, NOT_SOURCES));
  return {
    name: `MeCab (${columns.name})`,
    paradigms: paradigmsOf(censuses.values()),
    listed,
    lines: (rows) =>
      rows.map((row) => {
        const { surface, paradigm, form } = row;
        const levels = paradigm.pos.split('-');
        const tags = Array.from({ length: columns.levels }, (_, i) => levels[i]);
        const known = [...tags, paradigm.conjugationType, form.name, ...columns.rest(row)];
        if (columns.reading) known[columns.reading] = row.reading;
        const all = Array.from({ length: features }, (_, i) => known[i] || '*');
        return csvLine([surface, form.left, form.right, costOf(row), ...all]);
      }),
  };
}
