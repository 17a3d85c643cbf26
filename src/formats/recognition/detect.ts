// Tells a text file's format from its opening lines.
import type { Message } from '../../text/message.ts';
import { isRow, LONG_UNITS, SHORT_UNITS } from '../corpora/bccwj/columns.ts';
import { rowRestorer } from '../corpora/bccwj/resaved.ts';
import { isEos } from '../common/blocks.ts';
import { BMES_LINE } from '../corpora/bmes.ts';
import { isBlank } from '../common/format.ts';
import { CHUNK_LINE } from '../corpora/knp/parse.ts';
import { POS_NAMES } from '../corpora/knp/tags.ts';
import { NUMBERED_LINE, SEVEN_FIELDS, surfaceOf } from '../corpora/knp/word-lines.ts';
import { scanKytea, scanVaporetto } from '../corpora/kytea.ts';
import type { InputFormatName } from '../types.ts';
import { hasWideSeparators } from '../corpora/words.ts';

/** Why a file has no format. An `idle` one holds no corpus text, and is passed over in a folder. */
export interface Unreadable {
  text: Message;
  idle?: boolean;
}

export type Detection = InputFormatName | Unreadable;

const LINES = 300;
const LINE_LENGTH = 2000;

const KYOTO_NUM: Message = {
  en: 'This is a Kyoto Corpus .num file, which has positions in place of words. Restore the text with the corpus’s auto_conv and the Mainichi 1995 CD-ROM, then import dat/syn or dat/rel.',
  ja: '京都大学テキストコーパスの .num ファイルで、語の代わりに位置しか入っていません。付属の auto_conv と毎日新聞 1995 年版 CD-ROM で本文を復元してから、dat/syn か dat/rel を読み込んでください。',
};
const MARKUP: Message = {
  en: 'This is HTML, or XML other than BCCWJ’s. Save its text as plain text, or read it as it is with --format raw.',
  ja: 'HTML か、BCCWJ 以外の XML です。本文をテキスト形式で保存するか、形式に raw (--format raw) を指定してください。',
};
const JSON_DOCUMENT: Message = {
  en: 'This is one JSON document. Write one object a line (JSON Lines), each with "text".',
  ja: '全体が 1 つの JSON になっています。"text" を持つオブジェクトを 1 行に 1 つずつ書いてください (JSON Lines)。',
};
const RESAVED: Message = {
  en: 'This looks like a BCCWJ table whose columns have changed. It needs 25 columns (23 for long units), in their original order.',
  ja: 'BCCWJ の表のようですが、列の形が違います。元の順序の 25 列（長単位は 23 列）で保存してください。',
};
const QUOTED_CONLLU: Message = {
  en: 'This is CoNLL-U to which a spreadsheet added quotation marks. Remove them, or use the file as it was before.',
  ja: '表計算ソフトが引用符を付け加えた CoNLL-U です。引用符を取り除くか、保存し直す前のファイルを使ってください。',
};
const NO_SENTENCES: Message = { en: 'The file holds no sentence.', ja: '文が入っていません。' };

const ambiguous = (format: string): Detection => ({
  text: {
    en: `It is unclear whether this is raw text or divided into words. Say which with --format raw or --format ${format}.`,
    ja: `生のテキストか、単語に区切られたテキストかを判別できません。形式 (--format) に raw か ${format} を指定してください。`,
  },
});

const share = (items: string[], test: (item: string) => unknown) =>
  items.filter(test).length / (items.length || 1);
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

function detectEosFormat(lines: string[]): Detection | undefined {
  const body = lines.filter((line) => !isEos(line) && !line.startsWith('# S-ID:'));
  const announced = body.length < lines.length;
  if (!body.length) return { text: NO_SENTENCES, idle: true };
  const words = body.filter((line) => !CHUNK_LINE.test(line));
  if (announced && share(words, (line) => /^\d+-\d+ /.test(line)) > 0.9) return { text: KYOTO_NUM };
  const mostly = (test: (line: string) => unknown) => share(words, test) >= (announced ? 0.5 : 0.9);
  const numbered = (line: string) =>
    NUMBERED_LINE.test(line) || NUMBERED_LINE.test(line.slice(2)) || (announced && surfaceOf(line, true));
  // A sentence of dates has numbers in the right places too.
  if (mostly(numbered) && (announced || mostly((line) => POS_NAMES.includes(line.split(' ')[3])))) {
    const first = body.findIndex((line) => CHUNK_LINE.test(line));
    if (first < 0) return 'juman';
    return body[first + 1]?.[0] === '+' && CHUNK_LINE.test(body[first + 1]) ? 'knp' : 'knbc';
  }
  const hasChunks = words.length < body.length;
  if (
    announced &&
    mostly((line) => (hasChunks ? surfaceOf(line, false) : SEVEN_FIELDS.test(line) && line.includes(' *')))
  )
    return 'kc';
  if (
    mostly((line) => (announced ? /^[^\t]+\t/ : /^[^\t]+\t[^\t,]+(,[^\t,]*){5}/).test(line)) &&
    (announced || lines.length > 50)
  )
    return 'mecab';
  return undefined;
}

function detectColumns(lines: string[]): Detection | undefined {
  const rows = lines.filter((line) => line[0] !== '#' || line.includes('\t'));
  const mostly = (test: (cells: string[]) => boolean) => share(rows, (line) => test(line.split('\t'))) >= 0.5;
  for (const columns of [SHORT_UNITS, LONG_UNITS]) {
    const restored = rows.map(rowRestorer(columns)).filter((line) => !isBlank(line));
    if (share(restored, (line) => isRow(line.split('\t'), columns)) >= 0.5) return columns.name;
  }
  const isResaved = (line: string) =>
    /^"?[A-Z]{2}"?[,;\t]"?[A-Z]{2}\w{2}_\d{5}"?([,;\t]"?\d+"?){2}[,;\t]/.test(line);
  if (share(rows, isResaved) >= 0.5) return { text: RESAVED };
  if (lines.some((line) => /^"# text ?=/.test(line))) return { text: QUOTED_CONLLU };
  const announced = lines.some((line) => /^# (sent_id|text) ?=/.test(line));
  const isToken = (cells: string[]) =>
    cells.length === 10 &&
    /^\d+([-.]\d+)?$/.test(cells[0]) &&
    /^(\d+|_)$/.test(cells[6]) &&
    /^([A-Z]+|_)$/.test(cells[3]);
  if (mostly(isToken) || (announced && rows.some((line) => /^1\t/.test(line)))) return 'conllu';
  const labelled = share(lines, (line) => line.length < 200 && BMES_LINE.test(line)) >= 0.8;
  const single = share(lines, (line) => /^.[ \t]/su.test(line)) >= 0.9;
  return labelled && (single || lines.some((line) => /[ \t]B-\S+$/.test(line))) ? 'bmes' : undefined;
}

const J = '\\u3001-\\u30ff\\u3400-\\u9fff\\uff01\\uff08\\uff09\\uff0c\\uff1f\\uff61-\\uff9f';
const MARKED_GAP = new RegExp(`[${J}][|-]|[|-][${J}]`);
const SPACED_PAIRS = new RegExp(`[${J}][ \\t]+(?=[${J}])`, 'g');
const JOINED_PAIRS = new RegExp(`[${J}](?=[${J}])`, 'g');
const UNSPACED_RUN = new RegExp(`[${J}]{20}`);
const ATTACHED_STOP = /[\u3041-\u30fa\u3400-\u9fff][。、]/g;
const FUNCTION_WORD =
  /^[のはがをにでともただてへやか。、，．？！的了是]$|^(です|ます|だった|である|から|ない)$/;
const TAGGED_WORD = new RegExp(
  `^(?:\\\\.|[^/])+/(?:${POS_NAMES.join('|')}|補助記号|代名詞|形状詞|記号|語尾|空白|UNK|[A-Z]{1,6}(?:/|$))`,
);

function detectPartial(lines: string[]): Detection | undefined {
  if (!lines.some((line) => MARKED_GAP.test(line))) return undefined;
  const passes = (scan: (line: string) => unknown) =>
    share(lines.slice(0, 100), (line) => {
      try {
        return line.length === LINE_LENGTH || scan(line);
      } catch {
        return false;
      }
    });
  if (share(lines, (line) => /^\\?.([ |?/-]|$)/su.test(line)) < 0.6) return undefined;
  const [kytea, vaporetto] = [passes(scanKytea), passes(scanVaporetto)];
  if (Math.max(kytea, vaporetto) < 0.6) return undefined;
  return kytea >= vaporetto ? 'kytea-partial' : 'vaporetto-partial';
}

/** Segmented text has a space in about half the gaps between Japanese characters, and raw text in almost none. */
function detectSpaced(head: string[]): Detection {
  const lines = hasWideSeparators(head) ? head.map((line) => line.replaceAll('\u3000', ' ')) : head;
  const text = lines.join('\n');
  const tokens = text.split(/[ \t\n]+/).filter(Boolean);
  if (share(tokens, (token) => TAGGED_WORD.test(token)) > 0.5) return 'kytea';
  if (tokens.length >= 3 * lines.length && share(tokens, (token) => /^[^/:]+\/./.test(token)) > 0.8)
    return ambiguous('kytea');
  const [spaced, joined] = [count(text, SPACED_PAIRS), count(text, JOINED_PAIRS)];
  const rate = spaced / (spaced + joined || 1);
  const stops = count(text, /[。、]/g);
  const isDense = (line: string) => count(line, SPACED_PAIRS) >= Math.max(4, count(line, JOINED_PAIRS) / 2);
  if (rate < 0.12 && share(lines, isDense) < 0.2 && count(text, / [。、](?!\S)/g) <= stops / 2) return 'raw';
  const isClear =
    rate >= 0.3 &&
    spaced >= 2 &&
    (rate < 0.9 || spaced < 30) &&
    share(tokens, (token) => FUNCTION_WORD.test(token)) >= 0.1 &&
    count(text, ATTACHED_STOP) <= stops * 0.1 &&
    share(lines, (line) => UNSPACED_RUN.test(line)) < 0.05;
  if (!isClear) return ambiguous('words');
  // KyTea's format without tags differs from plain words only by its escapes.
  return /\\[/&]|[^ ]\\ /.test(text) && !/(?<!\\)[/&]/.test(text) ? 'kytea' : 'words';
}

/** Saved as text, a sheet of one column has quotation marks around just the cells with a comma or a quotation mark. */
function isOneColumn(lines: string[]): boolean {
  const marked = lines.filter((line) => /[",]/.test(line));
  return marked.length > 0 && marked.every((line) => /^"(?! )(?=.*[",].)(?:[^"]|"")+"$/.test(line));
}

export function detectFormat(head: string[], name: string): Detection {
  const lines = head
    .filter((line) => !isBlank(line))
    .slice(0, LINES)
    .map((line) => line.slice(0, LINE_LENGTH));
  if (!lines.length) return { text: NO_SENTENCES, idle: true };
  if (/^\s*(\[\s*\{|\{\s*\n)\s*"/.test(lines.slice(0, 3).join('\n'))) return { text: JSON_DOCUMENT };
  if (share(lines, (line) => /^\s*\{\s*"/.test(line)) >= 0.5 || /\.jsonl$/i.test(name)) return 'jsonl';
  // A few sentences settle it, and a corpus may have thousands of files.
  const end = lines.findIndex((line, i) => i >= 10 && isEos(line));
  const annotated = detectEosFormat(lines.slice(0, end < 0 ? LINES : end + 1)) ?? detectColumns(lines);
  if (annotated) return annotated;
  if (/^\s*<(\?xml|!doctype|html|mergedSample|sentence)/i.test(lines[0])) {
    return head.some((line) => /<(SUW|mergedSample)[\s>]/.test(line))
      ? 'bccwj-xml'
      : { text: MARKUP, idle: true };
  }

  if (/\.[ct]sv$/i.test(name)) return 'csv';
  const tabs = lines.map((line) => count(line, /\t/g));
  const isTable =
    lines.length > 1 && tabs[0] > 0 && lines.every((line, i) => line[0] !== '\t' && tabs[i] === tabs[0]);
  return isTable || isOneColumn(lines) ? 'csv' : (detectPartial(lines) ?? detectSpaced(lines));
}
