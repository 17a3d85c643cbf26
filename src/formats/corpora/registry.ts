import { LONG_UNITS, SHORT_UNITS } from './bccwj/columns.ts';
import { bccwjFormat } from './bccwj/tsv.ts';
import { bccwjXml } from './bccwj/xml.ts';
import { bmes } from './bmes.ts';
import { conllu } from './conllu/format.ts';
import type { Format } from '../common/format.ts';
import { jsonl } from './jsonl.ts';
import { knpFormat } from './knp/format.ts';
import { kytea, kyteaPartial, vaporettoPartial } from './kytea.ts';
import { mecab } from './mecab.ts';
import { raw } from './raw.ts';
import type { FormatName } from '../types.ts';
import { words } from './words.ts';

export const FORMATS: Record<FormatName, Format> = {
  raw,
  words,
  jsonl,
  kc: knpFormat('kc'),
  knp: knpFormat('knp'),
  juman: knpFormat('juman'),
  knbc: knpFormat('knbc'),
  bccwj: bccwjFormat(SHORT_UNITS),
  'bccwj-luw': bccwjFormat(LONG_UNITS),
  'bccwj-xml': bccwjXml,
  conllu,
  kytea,
  'kytea-partial': kyteaPartial,
  'vaporetto-partial': vaporettoPartial,
  mecab,
  bmes,
};
