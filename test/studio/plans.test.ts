import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { delimitedRows } from '../../src/formats/tables/delimited.ts';
import { importFiles } from '../../src/studio/import/import.ts';
import { previewImport } from '../../src/studio/import/preview.ts';
import { setSourceState } from '../../src/studio/import/sources.ts';
import { lines, read, readPath } from '../formats/support.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, asRaw, madeUpLines, newStudio } from '../support/studio.ts';

const MEMO = [
  '本日の売上は1,200円だった。',
  '来場者は3,400人に達した。',
  '予算は5,000万円である。',
  '特記事項はない。',
];
const OPINIONS = ['待ち時間が長いと思います。', '特になし', '駐車場を増やしてほしい。'];
const SURVEY = lines(
  '部署,ご意見・ご要望',
  `総務,${OPINIONS[0]}`,
  `経理,${OPINIONS[1]}`,
  `営業,${OPINIONS[2]}`,
);
const MINUTES = ['出席者 山田 鈴木', '議題 予算 日程'];
const TIMES = ['10:00\t会議を始めた。', '10:30\t資料を配った。', '11:00\t質疑に移った。'];
const MECAB = '猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\nだ\t助動詞,*,*,*,特殊・ダ,基本形,だ,ダ,ダ\nEOS\n';
const WORDS = asFile(madeUpLines(12));

/** Imports with no answer to any question. */
function importer() {
  const studio = newStudio();
  const bring = (files, options = {}) =>
    importFiles(studio.project, studio.lead, { paths: [scratch(files)], ...options });
  return { ...studio, bring };
}

describe('an option goes only to the files that it can mean', () => {
  test.each(['2', 'ご意見・ご要望'])('column %s', (column) => {
    expect(
      readPath(scratch({ 'a.csv': encode(SURVEY, 'cp932'), 'b.txt': lines(...MEMO) }), { column }),
    ).toMatchObject({ words: [...OPINIONS, ...MEMO], problems: [] });
  });

  test('a column that fits no file leaves the text whole, and says so', () => {
    expect(read(lines(...MEMO), { column: '2' })).toMatchObject({
      words: MEMO,
      notes: [{ en: '--column applies to none of these files.' }],
    });
  });

  test('raw, as the minutes ask for', () => {
    const folder = scratch({
      'a.txt': lines(...MINUTES),
      'b.csv': 'id,本文\n1,席が狭い。\n',
      'c.txt': 'id\t本文\n1\t駅から遠い。\n',
      'd.mecab': MECAB,
    });
    expect(readPath(folder).problems).toMatchObject([{ path: join(folder, 'a.txt'), question: 'format' }]);
    expect(readPath(folder, { format: 'raw' })).toMatchObject({
      words: [...MINUTES, '席が狭い。', '駅から遠い。', '猫|だ'],
      problems: [],
    });
  });

  test('words', () => {
    const folder = scratch({ 'a.txt': '高血圧 症\n', 'b.txt': lines(...MEMO) });
    expect(readPath(folder, { format: 'words' }).words).toEqual(['高血圧|症', ...MEMO]);
  });

  test('an encoding', () => {
    const text = lines(...MEMO);
    const folder = scratch({
      'a.txt': encode(text, 'cp932'),
      'b.txt': text,
      'c.txt': encode(text, 'euc-jp'),
    });
    expect(readPath(folder, { encoding: 'cp932' }).words).toEqual([...MEMO, ...MEMO, ...MEMO]);
  });
});

test('each file of times and text is asked about, and either answer is followed', () => {
  const folder = scratch({ 'a.txt': lines(...TIMES), 'b.txt': lines(...TIMES.slice(1)) });
  expect(readPath(folder)).toMatchObject({
    words: [],
    problems: [{ question: 'format' }, { question: 'format' }],
  });
  expect(readPath(folder, { format: 'raw' }).words).toEqual([...TIMES, ...TIMES.slice(1)]);
  expect(read(lines(...TIMES), { column: '2' }).words).toEqual(TIMES.map((line) => line.slice(6)));
});

test.each(['|', '/', ' | ', '／'])('words divided by "%s" are words', (mark) => {
  const words = ['朝|から|雨|が|降って|いる|。', '駅前|の|パン|屋|は|休み|だった|。'];
  expect(read(lines(...words).replaceAll('|', mark))).toMatchObject({ format: 'words', words, problems: [] });
});

test('slashes in prose stay', () => {
  const prose = ['赤/青/黄の三色から選んでください。', '受付は月/水/金の午前中だけです。'];
  expect(read(lines(...prose)).words).toEqual(prose);
});

test("another tool's tokens are words, and its other keys are named", () => {
  const found = read('{"text":"雨が降る。","tokens":["雨","が","降る","。"],"題":"天気"}\n', {}, 'a.jsonl');
  expect(found.words).toEqual(['雨|が|降る|。']);
  expect(found.notes.map(({ en }) => en).join()).toMatch(/read from "tokens".*not read as text: 題/);
});

test.each(['a.txt', 'a.csv'])('%s of only spaces and tabs holds no sentence', (name) => {
  expect(read(' \t\u3000\n\u3000\t \n', {}, name).problems[0].text.en).toBe('The file holds no sentence.');
});

describe('who cut the words', () => {
  test.each([
    ['cut.txt', WORDS],
    ['test.txt', WORDS],
    ['test/cut.txt', WORDS],
    ['test.cut.txt', WORDS],
    ['train_schedule.txt', WORDS],
    ['a.full', '猫/名詞 が/助詞 鳴く/動詞\n'],
    ['a.bmes', '子 B\n猫 E\nだ S\n'],
    ['a.jsonl', '{"text":"猫だ","tokens":["猫","だ"]}\n'],
    ['a.csv', `text\n${WORDS}`],
  ])('has to be said of %s', (name, content) => {
    const { bring, sentences, gold } = importer();
    expect(() => bring({ [name]: content }, { skipErrors: true })).toThrow(/--as gold/);
    expect(sentences()).toEqual([]);
    expect(bring({ [name]: content }, { as: 'suggestion' }).added).toBeGreaterThan(0);
    expect(gold()).toEqual([]);
  });

  test.each([
    [{ 'x.train.txt': WORDS }],
    [{ 'x.test.txt': WORDS }],
    [{ 'train/a.txt': WORDS }],
    [{ 'a.txt': WORDS, 'id/train.id': 'a\n' }],
  ])("is known of a corpus's splits", (files) => {
    expect(importer().bring(files)).toMatchObject({ role: 'gold', added: 12 });
  });

  test("is each file's own", () => {
    const { bring, goldWords } = importer();
    const result = bring({ 'a.jsonl': '{"words":["犬","だ"]}\n', 'b.mecab': MECAB, 'c.txt': '雨だ。\n' });
    expect([result.roles, goldWords()]).toEqual([['gold', 'suggestion', 'raw'], ['犬 だ']]);
  });
});

test('like files form a group, and a correction is for its group alone', () => {
  const { project, lead, sentences, gold } = newStudio();
  const paths = [
    scratch({
      'a.csv': SURVEY,
      'b.csv': SURVEY,
      'c.txt': WORDS,
      'd.txt': lines(...MEMO),
      'e.txt': lines(...TIMES),
    }),
  ];
  const { groups } = previewImport(project, { paths });
  expect(groups.map(({ names, question }) => [names.join(), question?.about])).toEqual([
    ['a.csv,b.csv', 'column'],
    ['c.txt', 'role'],
    ['d.txt', undefined],
    ['e.txt', 'format'],
  ]);
  const answers = [
    { column: '2', split: 'test' },
    { as: 'gold', split: 'dev' },
    { split: 'train' },
    { leaveOut: true },
  ];
  const corrections = Object.fromEntries(groups.map(({ key }, i) => [key, answers[i]]));
  const result = importFiles(project, lead, { paths, corrections });
  expect(result.groups.map(({ key }) => key)).toEqual(groups.map(({ key }) => key));
  expect([result.splits, gold().length, sentences()[0].text]).toEqual([
    { train: 4, dev: 12, test: 6 },
    12,
    OPINIONS[0],
  ]);
});

describe('splits by name', () => {
  const raw = (seed) => asRaw(madeUpLines(30, seed));

  test.each([
    ['blood test 2024.txt', 'train_schedule.txt'],
    ['blood_test.txt', 'night_train.txt'],
  ])('%s beside %s gives none', (one, other) => {
    expect(importer().bring({ [one]: raw(1), [other]: raw(2) })).toMatchObject({ added: 60, dealt: 60 });
  });

  test('a note says that a name was passed over only if it was', () => {
    const { bring } = importer();
    expect(bring({ 'x.dev.txt': WORDS, 'notes.txt': raw(3) })).toMatchObject({
      dealt: 30,
      notes: [],
      groups: [{}, { split: 'dev' }],
    });
    expect(bring({ 'y.dev.txt': raw(4) }).notes).toMatchObject([
      { cli: expect.stringMatching(/^y\.dev\.txt: .*by itself with --split dev/) },
    ]);
  });

  test('id lists with no dev say what needs it', () => {
    const ids = scratch({ 'train.id': 'a\n', 'test.id': 'b\n' });
    expect(importer().bring({ 'a.txt': raw(1), 'b.txt': raw(2) }, { ids }).notes).toMatchObject([
      { en: expect.stringMatching(/^Dev is empty\. Training needs it/) },
    ]);
  });
});

test('a diary and its longer version are never doubled, and an undo asks before it takes part of the later one', () => {
  const { add, project, lead, sentences } = newStudio();
  const diary = (days) => ({
    'diary.txt': lines(...Array.from({ length: days }, (_, i) => `${i + 1}日は晴れた。`)),
  });
  const set = (id, state, force = false) => setSourceState(project, lead, id, state, force);
  const first = add(diary(10)).id;
  add(diary(14));
  expect(() => set(first, 'withdrawn')).toThrow(/10 sentences .* also part of a later import/);
  set(first, 'withdrawn', true);
  const again = add(diary(14)).id;
  expect(() => set(first, 'published')).toThrow(/would be doubled/);
  expect(sentences()).toHaveLength(14);
  set(again, 'withdrawn', true);
  set(first, 'published');
  expect(() => set(again, 'published')).toThrow(/would be doubled/);
  expect(sentences()).toHaveLength(14);
});

test('each character of each file in a mixed folder is in a sentence, or in a field or loss that the report names', () => {
  // Every piece has a kanji of its own, so that it can be followed.
  let count = 0;
  const mark = () => String.fromCodePoint(0x4e00 + ++count);
  const shapes = [
    () => `${mark()}が届いた。`,
    () => `${mark()}は1,200円だ。${mark()}も高い。`,
    () => `${mark()}なし`,
    () => `"${mark()}"と言った。`,
  ];
  const quoted = (cell) => (/[",;\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const file = fc.record({
    kind: fc.constantFrom('raw', 'times', 'words', 'bars', 'jsonl', 'csv', 'csv', 'csv'),
    texts: fc.array(fc.constantFrom(...shapes), { minLength: 1, maxLength: 5 }),
    separator: fc.constantFrom(',', ';', '\t'),
    top: fc.constantFrom('none', 'header', 'title'),
    labels: fc.boolean(),
    fault: fc.constantFrom('', '', 'quote', 'comma'),
    suffix: fc.constantFrom('.csv', '.txt'),
    encoding: fc.constantFrom('utf-8', 'utf-16le'),
    end: fc.constantFrom('\n', '\r\n'),
  });
  function linesOf({ kind, texts, separator, top, labels, fault }) {
    if (kind === 'raw') return texts.map((text) => text());
    if (kind === 'times') return texts.map((text, i) => `1${i}:00\t${text()}`);
    if (kind === 'jsonl') return texts.map((text) => JSON.stringify({ text: text(), title: mark() }));
    if (kind !== 'csv')
      return texts.map(() => [mark(), 'が', mark(), 'に', 'ある', '。'].join(kind === 'bars' ? '|' : ' '));
    const rows = texts.map((text, i) => [String(i + 1), ...(labels ? [mark()] : []), quoted(text())]);
    if (fault)
      rows.splice(1, 0, [
        '9',
        ...(labels ? [mark()] : []),
        ...(fault === 'quote' ? [`"${mark()}だ。`] : [`${mark()}は`, `${mark()}だ。`]),
      ]);
    const header = top === 'none' ? [] : [['id', ...(labels ? ['担当'] : []), '本文']];
    return [...(top === 'title' ? [[`${mark()}の調査`], []] : []), ...header, ...rows].map((cells) =>
      cells.join(separator),
    );
  }
  const options = fc.record(
    { column: fc.constantFrom('2', '本文'), format: fc.constant('raw') },
    { requiredKeys: [] },
  );
  const seen = { read: 0, named: 0 };
  const property = fc.property(fc.array(file, { minLength: 2, maxLength: 4 }), options, (specs, given) => {
    count = 0;
    const files = specs.map((spec, i) => ({
      ...spec,
      name: `${i}${spec.kind === 'csv' ? spec.suffix : '.txt'}`,
      lines: linesOf(spec),
    }));
    const folder = scratch(
      Object.fromEntries(
        files.map(({ name, lines, end, encoding }) => [
          name,
          encode(`\ufeff${lines.join(end)}${end}`, encoding),
        ]),
      ),
    );
    const report = readPath(folder, given);
    const said = [...report.problems, ...report.skipped];
    const notes = report.notes.map(({ en }) => en).join('\n');
    for (const { name, lines, kind } of files) {
      const path = join(folder, name);
      if (said.some((problem) => problem.path === path && !problem.line)) continue;
      const { table } = report.files.find((planned) => planned.path === path);
      const text = report.sentences.map((sentence) => sentence.text).join('');
      for (const [i, line] of lines.entries()) {
        if (said.some((problem) => problem.path === path && problem.line === i + 1)) continue;
        if (table && i < table.headerLine) {
          // Only a true header or title may be passed over as one.
          expect(line).not.toMatch(/^\d/);
          continue;
        }
        const record = kind === 'jsonl' && JSON.parse(line);
        const cells = table
          ? [...delimitedRows([[line]], table.delimiter, () => {})][0].cells
          : record
            ? [record.text]
            : [line];
        if (record) expect(notes).toMatch(/not read as text: title/);
        for (const [column, cell] of cells.entries()) {
          if (table && column !== table.text && cell) {
            expect(kind === 'csv' || given.column).toBeTruthy();
            expect(notes).toMatch(
              column === table.id
                ? /Its id is in/
                : new RegExp(`not read as text: (.*, )?${table.columns[column]}[,.]`),
            );
            seen.named++;
          } else {
            expect(text.replace(/[ |]/g, '')).toContain(cell.replace(/[ |]/g, ''));
            seen.read++;
          }
        }
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  expect(Math.min(seen.read, seen.named)).toBeGreaterThan(100);
});
