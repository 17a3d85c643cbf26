import type { Format } from '../common/format.ts';
import type { FormatName } from '../types.ts';
import { LONG_UNITS, SHORT_UNITS } from './bccwj/columns.ts';
import { bccwjFormat } from './bccwj/tsv.ts';
import { bccwjXml } from './bccwj/xml.ts';
import { bmes } from './bmes.ts';
import { cabocha } from './cabocha/format.ts';
import { conllu } from './conllu/format.ts';
import { jsonl } from './jsonl.ts';
import { knpFormat } from './knp/format.ts';
import { kytea, kyteaPartial, vaporettoPartial } from './kytea/format.ts';
import { mecab } from './mecab/format.ts';
import { raw } from './raw.ts';
import { words } from './words.ts';

/** In the order in which they are asked to recognise a file: the more particular first. */
export const FORMATS: Record<FormatName, Format> = {
  jsonl,
  cabocha,
  knp: knpFormat('knp'),
  knbc: knpFormat('knbc'),
  juman: knpFormat('juman'),
  kc: knpFormat('kc'),
  mecab,
  conllu,
  bccwj: bccwjFormat(SHORT_UNITS),
  'bccwj-luw': bccwjFormat(LONG_UNITS),
  bmes,
  'bccwj-xml': bccwjXml,
  'kytea-partial': kyteaPartial,
  'vaporetto-partial': vaporettoPartial,
  kytea,
  words,
  raw,
};
