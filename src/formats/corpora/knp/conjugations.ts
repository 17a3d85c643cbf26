// JUMAN numbers a conjugation type by its position in JumanDIC's grammar/JUMAN.katuyou, and a form by its position
// within its type. The edition is that of Juman++ and KWDLC, which has the forms with 音便 in デス列, and エ基本形.

const names = (list: string) => list.split(' ');
const inRow = (row: string, forms: string) => names(forms).map((form) => row + form);
const except = (forms: string[], absent: string) => forms.filter((form) => !names(absent).includes(form));

const PAST = 'タ形 タ系推量形 タ系省略推量形 タ系条件形 タ系連用テ形 タ系連用タリ形';
const VERB = names(
  `語幹 基本形 未然形 意志形 省略意志形 命令形 基本条件形 基本連用形 タ接連用形 ${PAST} タ系連用チャ形 音便条件形`,
);
const I_ADJECTIVE = names(
  `語幹 基本形 命令形 基本推量形 基本省略推量形 基本条件形 基本連用形 ${PAST} タ系連用チャ形 タ系連用チャ形２ 音便条件形 音便条件形２ 文語基本形 文語未然形 文語連用形 文語連体形 文語命令形 エ基本形`,
);
const POLITE_GUESS = '基本推量形 音便基本推量形 基本省略推量形 音便基本省略推量形';
/** All the forms of だ. Each type has most of them, in this order. */
const DA = [
  ...names('語幹 基本形'),
  ...inRow(
    'ダ列',
    `基本連体形 特殊連体形 基本推量形 基本省略推量形 基本条件形 基本連用形 特殊連用形 ${PAST} タ系連用ジャ形 文語連体形 文語条件形`,
  ),
  ...inRow('デアル列', `基本形 命令形 基本推量形 基本省略推量形 基本条件形 基本連用形 ${PAST}`),
  ...inRow('デス列', `基本形 音便基本形 ${POLITE_GUESS} ${PAST}`),
];
const NA_ADJECTIVE = [
  ...DA,
  ...inRow(
    'ヤ列',
    '基本形 基本推量形 基本省略推量形 タ形 タ系推量形 タ系省略推量形 タ系条件形 タ系連用タリ形',
  ),
];

const PARADIGMS: [types: string, forms: string[]][] = [
  ['母音動詞', [...VERB, '文語命令形']],
  [
    '子音動詞カ行 子音動詞カ行促音便形 子音動詞ガ行 子音動詞サ行 子音動詞タ行 子音動詞ナ行 子音動詞バ行 子音動詞マ行 子音動詞ラ行 子音動詞ラ行イ形',
    VERB,
  ],
  ['子音動詞ワ行 子音動詞ワ行文語音便形', except(VERB, '音便条件形')],
  ['カ変動詞 カ変動詞来', VERB],
  ['サ変動詞 ザ変動詞', [...VERB, ...inRow('文語', '基本形 未然形 命令形')]],
  ['イ形容詞アウオ段 イ形容詞イ段 イ形容詞イ段特殊', I_ADJECTIVE],
  ['ナ形容詞', except(NA_ADJECTIVE, 'ダ列特殊連体形 ダ列特殊連用形')],
  ['ナノ形容詞', except(NA_ADJECTIVE, 'ダ列特殊連用形')],
  ['ナ形容詞特殊', NA_ADJECTIVE],
  ['タル形容詞', names('語幹 基本形 基本連用形')],
  ['判定詞', except(DA, 'ダ列基本連用形 ダ列特殊連用形 ダ列文語連体形 ダ列文語条件形')],
  ['無活用型', names('語幹 基本形')],
  [
    '助動詞ぬ型',
    names(
      '語幹 基本形 基本条件形 基本連用形 基本推量形 基本省略推量形 タ形 タ系条件形 タ系連用テ形 タ系推量形 タ系省略推量形 音便基本形 音便推量形 音便省略推量形 文語連体形 文語条件形 文語音便条件形',
    ),
  ],
  [
    '助動詞だろう型',
    [
      ...names('語幹 基本形 ダ列基本省略推量形 ダ列基本条件形 デアル列基本推量形 デアル列基本省略推量形'),
      ...inRow('デス列', POLITE_GUESS),
      ...inRow('ヤ列', '基本推量形 基本省略推量形'),
    ],
  ],
  ['助動詞そうだ型', names('語幹 基本形 ダ列タ系連用テ形 デアル列基本形 デス列基本形')],
  ['助動詞く型', names('語幹 基本形 基本連用形 文語連体形')],
  [
    '動詞性接尾辞ます型',
    names('語幹 基本形 未然形 意志形 省略意志形 命令形 タ形 タ系条件形 タ系連用テ形 タ系連用タリ形'),
  ],
  ['動詞性接尾辞うる型', names('語幹 基本形 基本条件形')],
];

const TYPES = new Map(
  PARADIGMS.flatMap(([types, forms]) => names(types).map((type) => ({ type, forms }))).map(
    ({ type, forms }, i) => [type, { number: i + 1, forms }],
  ),
);

/** Each of these is 0 for a name that JUMAN lacks. */
export const conjugationNumber = (type: string): number => TYPES.get(type)?.number ?? 0;

export const formNumber = (type: string, form: string): number =>
  (TYPES.get(type)?.forms.indexOf(form) ?? -1) + 1;
