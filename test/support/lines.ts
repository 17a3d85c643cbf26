import { seededRandom } from '../../src/text/random.ts';

const WHEN = ['今朝', '昨日', '先週', 'さっき', '夕方', 'ゆうべ', '年末', 'たまたま'];
const WHO = [
  '猫',
  '先生',
  '駅員',
  '子ども',
  'パン 屋',
  '図書 委員',
  'となり の 人',
  '医師',
  'ロボット',
  '旅行 者',
];
const WHERE = ['公園', '駅前', '台所', '会議 室', 'ベランダ', '河原', '商店 街', '二 階'];
const WHAT = ['手紙', 'りんご', '時刻 表', 'カメラ', '地図', '天気 予報', 'おにぎり', '古い 写真', '報告 書'];
const DID = ['見た', '書いた', '探して いた', '落とした', '受け取った', '運んで くれた', 'なくした'];

/** Different made-up sentences, words separated by spaces. */
export function madeUpLines(count, seed = 1) {
  const random = seededRandom(seed);
  const any = (words) => words[Math.floor(random() * words.length)];
  const lines = new Set();
  while (lines.size < count)
    lines.add(`${any(WHEN)} 、 ${any(WHO)} が ${any(WHERE)} で ${any(WHAT)} を ${any(DID)} 。`);
  return [...lines];
}
