// A character and its label on each line, and a blank line after each sentence.
import { lengthOf, tagsOf } from '../../text/gaps.ts';
import { Malformed } from '../bytes/malformed.ts';
import { shareOf } from '../common/evidence.ts';
import { type Format, LINE_BREAKS, quoted } from '../common/format.ts';
import { attributesFrom, sentenceOf, withSpans } from '../common/tokens.ts';

/** The token, anything between it and the last field, and that field's letter and suffix. */
const BMES_LINE = /^(.[^ \t]*)((?:[ \t].*)?[ \t])([BMIESO])(?:[-_]([^ \t]+))?[ \t]*$/isu;
const LONGEST_LINE = 1000;

function parseRows(lines: string[]) {
  return lines.map((line, i) => {
    const match = line.length <= LONGEST_LINE && BMES_LINE.exec(line);
    if (match) return { token: match[1], between: match[2], label: match[3].toUpperCase(), suffix: match[4] };
    throw new Malformed(
      {
        en: `Expected a character and its label (B, M, E or S), but found ${quoted(line)}. Correct the line.`,
        ja: `文字とラベル (B・M・E・S) の行のはずですが、${quoted(line)} になっています。この行を直してください。`,
      },
      i,
    );
  });
}

const impossible = (label: string, index: number) =>
  new Malformed(
    {
      en: `The label ${label} is impossible here: a word is S, or B, any M and E. Correct the labels.`,
      ja: `この位置にラベル ${label} は置けません。語は S だけか、B・M…・E の並びです。ラベルを直してください。`,
    },
    index,
  );

/** @param closed Whether the file marks the ends of words, as opposed to using only B and I. */
function parseWords(lines: string[], closed = false) {
  const rows = parseRows(lines);
  // In a named-entity file, each line is a word.
  if (rows.some(({ token }) => lengthOf(token) > 1))
    return rows.map(({ token }) => ({ surface: token, pos: undefined }));
  const words: { surface: string; pos?: string }[] = [];
  let inside = false;
  for (const [i, { token, label, suffix }] of rows.entries()) {
    const starts = label === 'B' || label === 'S';
    if (label === 'O' || (starts ? closed && inside : !inside)) throw impossible(label, i);
    if (starts) words.push({ surface: token, pos: suffix?.toUpperCase() === 'SEG' ? undefined : suffix });
    else words[words.length - 1].surface += token;
    inside = label !== 'E' && label !== 'S';
    if (closed && inside && i === rows.length - 1) throw impossible(label, i);
  }
  return words;
}

const marksEnds = (lines: string[]) =>
  lines.some((line) => /[ \t][ES](?:[-_][^ \t]+)?[ \t]*$/i.test(line.slice(-100)));

export const bmes: Format = {
  recognise: (lines) =>
    shareOf(lines, (line) => line.length < 200 && BMES_LINE.test(line)) >= 0.8 &&
    (shareOf(lines, (line) => /^.[ \t]/su.test(line)) >= 0.9 ||
      lines.some((line) => /[ \t]B-\S+$/.test(line))),
  suffix: '.bmes',
  framing: { by: 'blank' },
  holds: [],
  unspellable: LINE_BREAKS,
  isVariant: marksEnds,
  parse: (lines, closed) =>
    sentenceOf(
      'bmes',
      lines,
      parseWords(lines, closed).map((word) => word.surface),
    ),
  attributes: (lines) => attributesFrom(withSpans(parseWords(lines)), ({ pos }) => ({ pos })),
  writer() {
    let closed = false;
    return {
      write(output) {
        const { sentence, gaps, own, untouched } = output;
        closed ||= !own || marksEnds(own.lines);
        if (untouched) return `${untouched}\n`;
        const rows = own && own.lines.length === gaps.length + 1 ? parseRows(own.lines) : undefined;
        const tags = tagsOf(gaps);
        const characters = [...sentence.text];
        const inner = rows?.some(({ label }) => label === 'I') ? 'I' : 'M';
        const labelAt = (i: number) =>
          closed ? (tags[i] === 'M' ? inner : tags[i]) : tags[i] === 'B' || tags[i] === 'S' ? 'B' : 'I';
        let text = '';
        for (const { start, end, pos } of output.words) {
          for (let i = start; i < end; i++) {
            const suffix = rows?.[i].suffix && (pos?.replace(/[\s\0]/g, '_') ?? 'SEG');
            text += `${characters[i]}${rows?.[i].between ?? '\t'}${labelAt(i)}${suffix ? `-${suffix}` : ''}\n`;
          }
        }
        return `${text}\n`;
      },
    };
  },
};
