import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attributesOf } from '../../src/formats/corpora/attributes.ts';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { cutSentences } from '../../src/formats/prose/sentences.ts';
import { TRAITS } from '../../src/formats/writing/traits.ts';
import { writeCorpus } from '../../src/formats/writing/write.ts';
import { lengthOf } from '../../src/text/gaps.ts';
import { docx } from './docx.ts';
import { checkConllu, checkKnp } from './rules.ts';
import { SAMPLES } from './samples.ts';
import { exported, read, readPath, write } from './support.ts';

const RUNS = { numRuns: Number(process.env.KIREME_RUNS ?? 60) };
const FORMATS = Object.keys(SAMPLES);

const PIECES = [
  '猫',
  'が',
  '𩸽',
  'a',
  '1',
  'EOS',
  'か\u3099',
  '␣',
  't',
  '〜',
  '～',
  ...' \u3000\t\n\r\0\ufeff\u2028\x85*+#@!\\/&|-?_",<>',
];
const text = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''));
const gapsFor = (value, marks = '|-') =>
  fc.string({
    unit: fc.constantFrom(...marks),
    minLength: lengthOf(value) - 1,
    maxLength: lengthOf(value) - 1,
  });
const sentence = (marks) =>
  text.chain((value) => gapsFor(value, marks).map((gaps) => ({ text: value, gaps })));
const bare = (sentences) => sentences.map(({ text, gaps }) => ({ text, gaps }));
const printed = (sentences) =>
  sentences
    .map((one) => one.text)
    .join('')
    .replace(/[\s\x85]/g, '')
    .replaceAll('～', '〜');

/** What a writer gave, or nothing if it refused by name. */
function attempt(writing) {
  try {
    return writing();
  } catch (error) {
    expect(error).toMatchObject({ code: 'unwritable', message: expect.stringMatching(/^Sentence /) });
    return undefined;
  }
}

test.each(FORMATS)(
  'any text with any cuts survives %s, or gets a named refusal or a stated loss',
  (format) => {
    const sentences = fc.array(sentence(TRAITS[format].partial ? '|-?' : '|-'), {
      minLength: 1,
      maxLength: 2,
    });
    fc.assert(
      fc.property(sentences, fc.constantFrom('utf-8', TRAITS[format].encoding), (sent, encoding) => {
        const result = attempt(() => exported(sent, format, { encoding }));
        if (!result) return;
        const back = readPath(result.folder, { format, encoding });
        expect(back.problems).toEqual([]);
        expect(back.sentences).toHaveLength(result.sentences);
        if (result.losses.some(({ text }) => !text.en.includes('NFC')))
          expect(printed(back.sentences)).toBe(printed(sent));
        else expect(bare(back.sentences)).toEqual(sent);
      }),
      RUNS,
    );
  },
);

test.each(FORMATS)('any correction and any attributes survive %s', (format) => {
  const [first, second] = read(SAMPLES[format], { format }).sentences;
  const fields = fc.record(
    { pos: text, reading: text, lemma: text, conjugationForm: text },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(gapsFor(first.text), fields, fc.boolean(), (gaps, attributes, imported) => {
      const end = gaps.includes('|') ? gaps.indexOf('|') + 1 : 6;
      const corrected = {
        ...first,
        gaps,
        attributes: [{ start: 0, end, ...attributes }],
        original: imported ? first.original : undefined,
      };
      const { text } = write([corrected, second], format);
      const back = read(text, { format });
      expect([back.problems, bare(back.sentences)]).toEqual([[], bare([corrected, second])]);
      if (format === 'knp') checkKnp(text);
    }),
    RUNS,
  );
});

test('CoNLL-U stays valid through any text and any correction', () => {
  const [first] = read(SAMPLES.conllu).sentences;
  fc.assert(
    fc.property(gapsFor(first.text), (gaps) => checkConllu(write([{ ...first, gaps }], 'conllu').text, 2)),
    RUNS,
  );
  fc.assert(
    fc.property(
      sentence('|-').chain((one) => fc.tuple(fc.constant(one), gapsFor(one.text))),
      ([one, gaps]) => {
        const result = attempt(() => write([one], 'conllu'));
        if (!result?.text || /NFC/.test(result.said)) return;
        checkConllu(result.text, 1);
        const [back] = read(result.text, { format: 'conllu' }).sentences;
        if (back.text !== one.text) return;
        const again = write([{ ...back, gaps }], 'conllu');
        checkConllu(again.text, 1);
        if (!again.losses.length)
          expect(bare(read(again.text, { format: 'conllu' }).sentences)).toEqual([{ text: one.text, gaps }]);
      },
    ),
    RUNS,
  );
});

const mutation = fc.tuple(
  fc.nat(),
  fc.nat(12),
  fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom(...PIECES, '-1', '99', '\n\n').map((piece) => Buffer.from(piece)),
  ),
);
const mutate = (bytes, [at, length, inserted]) =>
  Buffer.concat([
    bytes.subarray(0, at % (bytes.length + 1)),
    inserted,
    bytes.subarray((at % (bytes.length + 1)) + length),
  ]);
const FILES = {
  ...SAMPLES,
  raw: '猫だ。「犬か？」\n',
  csv: 'id,本文\n1,"猫だ。\n犬だ。"\n',
  docx: docx('<w:p><w:r><w:t>猫だ。</w:t></w:r></w:p>', 0),
};

test.each(Object.keys(FILES))(
  'a mutated %s file is read or reported, and what is read can be corrected and written',
  (format) => {
    const content = FILES[format];
    const starts =
      typeof content === 'string'
        ? [Buffer.from(content), encode(content, 'euc-jp')]
        : [Buffer.from(content)];
    fc.assert(
      fc.property(
        fc.constantFrom(...starts),
        fc.array(mutation, { minLength: 1, maxLength: 3 }),
        fc.boolean(),
        (start, mutations, named) => {
          const { sentences } = read(mutations.reduce(mutate, start), named ? { format } : {});
          for (const one of sentences) {
            expect(one.text).not.toBe('');
            if (one.gaps !== undefined) expect(one.gaps).toHaveLength(lengthOf(one.text) - 1);
            attributesOf(one);
            const corrected = { ...one, gaps: '-'.repeat(lengthOf(one.text) - 1) };
            attempt(() =>
              writeCorpus([corrected], { format: one.original?.format ?? 'knp', folder: null, name: 'a' }),
            );
          }
        },
      ),
      RUNS,
    );
  },
);

test('cutting raw text keeps every character, and makes no blank sentence', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'猫と𩸽。！?．「」（) \u3000a') }), (tail) => {
      const sentences = cutSentences(`猫${tail}`);
      expect(sentences.join('')).toBe(`猫${tail}`);
      for (const one of sentences) expect(one).toMatch(/\S/);
    }),
  );
});
