// The classes that new words fall into, with their context ids in UniDic 2.1.2's left-id.def, which Sudachi uses.
// Its right-id.def is the same.
import type { Form, Paradigm } from './paradigm.ts';

const INVARIABLE: Record<string, number> = {
  '名詞-普通名詞-一般': 5146,
  '名詞-普通名詞-サ変可能': 5133,
  '名詞-普通名詞-サ変形状詞可能': 5138,
  '名詞-普通名詞-形状詞可能': 5159,
  '名詞-普通名詞-副詞可能': 5150,
  '名詞-普通名詞-助数詞可能': 5154,
  '名詞-固有名詞-一般': 4786,
  '名詞-固有名詞-人名-一般': 4788,
  '名詞-固有名詞-人名-名': 4789,
  '名詞-固有名詞-人名-姓': 4790,
  '名詞-固有名詞-地名-一般': 4792,
  '名詞-固有名詞-地名-国': 4793,
  '形状詞-一般': 5673,
  '形状詞-タリ': 5668,
  代名詞: 1,
  副詞: 5,
  連体詞: 5979,
  接続詞: 5930,
  '感動詞-一般': 5688,
  '感動詞-フィラー': 5686,
  接頭辞: 5933,
  '接尾辞-名詞的-一般': 5774,
  '接尾辞-名詞的-助数詞': 5877,
  '記号-一般': 5977,
  '補助記号-一般': 5969,
};

const VERB_FORMS = [
  '終止形-一般',
  '連体形-一般',
  '未然形-一般',
  '連用形-一般',
  '仮定形-一般',
  '命令形',
  '意志推量形',
];
const EUPHONIC: Record<string, string> = { い: '連用形-イ音便', っ: '連用形-促音便', ん: '連用形-撥音便' };
const ADJECTIVE_FORMS = [
  '終止形-一般',
  '連体形-一般',
  '連用形-一般',
  '連用形-促音便',
  '仮定形-一般',
  '意志推量形',
  '語幹-一般',
];

/** Each type's endings and ids, in the order of `VERB_FORMS`, and then those of its euphonic form. */
const VERBS: Record<string, [endings: string, ids: number[]]> = {
  '五段-カ行': ['く,く,か,き,け,け,こう,い', [1296, 1298, 1294, 1302, 1286, 1290, 1292, 1300]],
  '五段-ガ行': ['ぐ,ぐ,が,ぎ,げ,げ,ごう,い', [1312, 1313, 1311, 1315, 1307, 1309, 1310, 1314]],
  '五段-サ行': ['す,す,さ,し,せ,せ,そう', [1327, 1329, 1325, 1331, 1317, 1321, 1323]],
  '五段-タ行': ['つ,つ,た,ち,て,て,とう,っ', [1345, 1347, 1343, 1349, 1335, 1339, 1341, 1351]],
  '五段-ナ行': ['ぬ,ぬ,な,に,ね,ね,のう,ん', [1360, 1361, 1359, 1362, 1355, 1357, 1358, 1363]],
  '五段-バ行': ['ぶ,ぶ,ば,び,べ,べ,ぼう,ん', [1370, 1371, 1369, 1372, 1365, 1367, 1368, 1373]],
  '五段-マ行': ['む,む,ま,み,め,め,もう,ん', [1385, 1387, 1383, 1390, 1375, 1379, 1381, 1392]],
  '五段-ラ行': ['る,る,ら,り,れ,れ,ろう,っ', [1414, 1421, 1408, 1428, 1396, 1402, 1405, 1431]],
  '五段-ワア行': ['う,う,わ,い,え,え,おう,っ', [1450, 1452, 1448, 1456, 1441, 1444, 1446, 1458]],
  // The verbs of every other row, and those in いる, connect as these do.
  '下一段-ア行': ['る,る,,,れ,ろ,よう', [1080, 1085, 1078, 1091, 1070, 1074, 1076]],
  サ行変格: ['する,する,し,し,すれ,しろ,しよう', [925, 929, 923, 933, 913, 917, 919]],
};

function conjugating(
  pos: string,
  conjugationType: string,
  names: string[],
  spelt: string,
  ids: number[],
): Paradigm {
  const endings = spelt.split(',');
  const forms = endings.map((to, i) => formOf(ids[i], names[i] ?? EUPHONIC[to], endings[0], to));
  return { pos, conjugationType, endings: new Map([[endings[0].at(-1)!, 1]]), forms };
}

/** Sudachi's documentation advises 5,000 to 9,000, and the lowest keeps most words whole. */
const COST = 5000;
const formOf = (id: number, name = '', from = '', to = ''): Form => ({
  name,
  from,
  to,
  left: id,
  right: id,
  cost: COST,
});

export const UNIDIC_PARADIGMS: Paradigm[] = [
  ...Object.entries(INVARIABLE).map(([pos, id]) => ({
    pos,
    conjugationType: '',
    endings: new Map<string, number>(),
    forms: [formOf(id)],
  })),
  ...Object.entries(VERBS).map(([type, verb]) => conjugating('動詞-一般', type, VERB_FORMS, ...verb)),
  conjugating(
    '形容詞-一般',
    '形容詞',
    ADJECTIVE_FORMS,
    'い,い,く,かっ,けれ,かろう,',
    [5166, 5172, 5176, 5178, 5160, 5164, 5170],
  ),
];

/** The kana of each row in え and in い, by which UniDic names a verb in える or いる. */
const ROWS = {
  ア: 'エイ',
  カ: 'ケキ',
  ガ: 'ゲギ',
  サ: 'セ',
  ザ: 'ゼジ',
  タ: 'テチ',
  ダ: 'デ',
  ナ: 'ネニ',
  ハ: 'ヘヒ',
  バ: 'ベビ',
  マ: 'メミ',
  ラ: 'レリ',
};

/** The conjugation type of a word of a paradigm. The reading, or else the word, is its dictionary form's, in katakana. */
export function conjugationTypeOf({ conjugationType }: Paradigm, reading: string): string {
  const kana = reading.at(-2) ?? '';
  const found = Object.entries(ROWS).find(([, pair]) => kana && pair.includes(kana));
  if (!conjugationType.includes('一段') || !found) return conjugationType;
  return `${found[1][0] === kana ? '下' : '上'}一段-${found[0]}行`;
}
