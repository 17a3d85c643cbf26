// The engine as docs/engine.md describes it to another host.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keyOf } from '../../src/model/cells.ts';
import { Decoder } from '../../src/model/decoder.ts';
import { decodeModel, encodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { packagePath } from '../../src/package.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { errorProbability } from '../../src/text/calibration.ts';
import { graphemeGaps } from '../../src/text/graphemes.ts';

const module = new WebAssembly.Module(readFileSync(packagePath('dist', 'engine.wasm')));
const starter = starterFor('juman');
const model = await loadModel(starter);
const released = (name) => readFileSync(packagePath('test', 'project', 'released', name));

function host(file) {
  const engine = new WebAssembly.Instance(module).exports;
  const bytesAt = (at, size) => Buffer.from(engine.memory.buffer, at, size);
  bytesAt(engine.modelRoom(file.length), file.length).set(file);
  const table = [];
  function analyse(texts, wanted) {
    const input = Buffer.concat(texts.flatMap((text) => [Buffer.from(text), Buffer.of(0xff)]));
    bytesAt(engine.input(input.length), input.length).set(input);
    const at = engine.analyse(input.length, wanted);
    if (at < 0) return at;
    const [size, count, words, kept, added] = new Int32Array(engine.memory.buffer, at, 5);
    table.length = kept;
    for (const entry of added ? JSON.parse(bytesAt(at + size - added, added)) : []) table.push(entry);
    const numbers = new Int32Array(engine.memory.buffer, at + 20, count + 3 * words);
    const wordAt = (i) => ({ ...table[numbers[i]], start: numbers[i + words], end: numbers[i + 2 * words] });
    return texts.map((_, text) => {
      const first = text && numbers[text - 1];
      return Array.from({ length: numbers[text] - first }, (_, i) => wordAt(count + first + i));
    });
  }
  return { status: engine.openModel(), engine, bytesAt, analyse, table };
}

test('a host with no imports gets what the library gives', () => {
  expect(WebAssembly.Module.imports(module)).toEqual([]);
  const { status, engine, bytesAt, analyse } = host(starter);
  const size = engine.describeModel();
  const { info, recipe, fields } = model;
  expect([status, engine.interfaceVersion()]).toEqual([0, 1]);
  expect(JSON.parse(bytesAt(engine.outputAt(), size))).toEqual({ info, recipe, fields });
  const texts = ['子猫が鳴いた。', '', '𩸽を "2尾"\\\t買った\n', '\ufeffｶﾞｰｾﾞ\0', '子猫が鳴いた。'];
  expect(analyse(texts, 1)).toEqual(texts.map((text) => model.tag(text)));
  expect(analyse(texts, 0)).toEqual(
    texts.map((text) => model.segment(text).map(({ text, start, end }) => ({ text, start, end }))),
  );
});

test('lines of words need no empty columns, and one with no end is not read', () => {
  const { engine, bytesAt, analyse } = host(starter);
  function isWholeAfter(call, lines) {
    const size = Buffer.byteLength(lines);
    bytesAt(engine.input(size), size).write(lines);
    engine[call](engine.input(size), size);
    return analyse(['赤い猫が鳴く'], 0)[0][0].text === '赤い猫';
  }
  expect(isWholeAfter('listWords', '赤い猫')).toBe(false);
  expect(isWholeAfter('listWords', '赤い猫\n')).toBe(true);
  expect(isWholeAfter('unlistWords', '赤い猫\n青い犬\n')).toBe(false);
});

test('each refusal is a status, and the engine goes on', () => {
  const files = [
    Buffer.from('猫 が 鳴く\n'.repeat(9)),
    starter.subarray(0, 5000),
    starter.with(1e6, starter[1e6] ^ 1),
    starter.with(8, 99),
    released('text.klm'),
    released('lstm.kmodel'),
    released('paper.kmodel'),
  ];
  const statuses = [-1, -2, -3, -4, -5, -6, -6];
  expect(files.map(host).map(({ status, analyse }) => [status, analyse(['猫'], 0)])).toEqual(
    statuses.map((status) => [status, status]),
  );
  const { engine, analyse } = host(starter);
  const notUtf8 = [[0xe7, 0x8c], [0xed, 0xa0, 0x80], [0xc0, 0x80], [0x80], [0xf4, 0x90, 0x80, 0x80]];
  expect(notUtf8.map((bytes) => analyse([bytes], 1))).toEqual(notUtf8.map(() => -8));
  expect([engine.analyse(1 << 20, 0), engine.openModel(), engine.input(2 ** 30)]).toEqual([-10, -10, 0]);
  expect(analyse(['猫'], 0)).toEqual([[{ text: '猫', start: 0, end: 1 }]]);
});

test('a file whose sections do not fit its header is damaged, though its checksum is right', async () => {
  const file = decodeModel(starter);
  const { network, sections } = file;
  const { known: _known, ...fewer } = sections;
  const faults = [
    { network: { ...network, width: 48 } },
    { network: { ...network, dilations: [1, 1] } },
    { network: { ...network, tables: [{ ...network.tables[0], first: -9 }] } },
    { sections: fewer },
    { sections: { ...sections, 'embed-c.rows': new Int8Array(8) } },
  ];
  for (const fault of faults) expect(host(encodeModel({ ...file, ...fault })).status).toBe(-3);
  const wild = { ...sections, dictionary: sections.dictionary.with(-1, 0x7fff) };
  await expect(loadModel(encodeModel({ ...file, sections: wild }))).rejects.toThrow(/damaged/);
});

test('the table of words stays bounded, and right after it was cleared', () => {
  const { analyse, table } = host(starter);
  const sizes = [];
  for (let first = 0; first < 240_000; first += 40_000) {
    const numbers = Array.from({ length: 40_000 }, (_, i) => String(first + i));
    const [words] = analyse([numbers.join(' ')], 0);
    expect(words.map(({ text }) => text).join('') === numbers.join(' ')).toBe(true);
    sizes.push(table.length);
  }
  expect(sizes.at(-1)).toBeLessThan(Math.max(...sizes));
});

test('the engine sees the graphemes and characters that training does', () => {
  let seen;
  const decoder = new Decoder({
    separators: 1,
    score(cells, scores) {
      seen = String.fromCharCode(...cells.filter(Boolean));
      // Every character is a word.
      cells.forEach((_, i) => scores.set([0, 0, 0, 9], 4 * i));
    },
  });
  const unit = fc.oneof(
    fc.constantFrom(
      ...'かｶﾞ\u3099\u0301\u0323e\u200d\ufe0f🧑🏽🇯🇵\r\n \u1100\u1161\u11a8가\u0915\u094d\u0600㎎⺠𠮷',
    ),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  );
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), (text) => {
      const [gaps] = decoder.cutAll([text]);
      expect([...gaps].flatMap((gap, i) => (gap === '-' ? i : []))).toEqual(graphemeGaps(text));
      expect(seen).toBe(keyOf(text));
    }),
    { numRuns: 2000 },
  );
});

test('a probability stands beside each margin', () => {
  const text = '外国人参政権の話';
  const { margins, errorProbabilities } = model.analyse(text);
  const of = (margin) => errorProbability(margin, model.info.calibration);
  expect(errorProbabilities).toEqual(margins.map(of));
  const words = model.segment(text);
  expect(words.map((word) => word.errorProbability)).toEqual(words.map(({ margin }) => of(margin)));
  expect(Math.max(...errorProbabilities)).toBeGreaterThan(10 * Math.min(...errorProbabilities));
});
