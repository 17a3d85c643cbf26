import { defineMessages } from '../../i18n.ts';

export const t = defineMessages({
  en: {
    lead: 'Put text that nobody has annotated to work. Whatever stands in dev or test is left out.',
    text: {
      title: 'Raw text',
      own: 'The train split has {n} sentence, annotated or not. | The train split has {n} sentences, annotated or not.',
      more: 'More text (optional)',
      hint: 'A file or a folder. It is read, and not imported. Millions of characters help most.',
    },
    improve: {
      title: 'A better model',
      lead: 'Learns which strings behave like words in the raw text, and trains on them and your gold. It takes up to a few minutes, and helps most while gold is scarce. A model that is clearly worse on dev does not take over.',
      start: 'Improve with my raw text',
      noGold: 'This needs some gold in the train split first.',
    },
    distill: {
      title: 'A tiny model',
      lead: 'The model in use teaches a smaller and quicker one, for bulk segmentation or for your own program. It is a little less accurate, and is saved as a file.',
      start: 'Distil a tiny model…',
      cancel: 'Cancel distilling',
      cancelled: 'Distilling was cancelled. Start it with the same text and file name to resume.',
      noModel: 'There is no model to teach it yet. Train one first.',
      done: 'Saved {out} ({size} MB).',
      scored: 'Saved {out} ({size} MB). Its F1 on dev is {f1}.',
    },
    pretrain: {
      title: 'A language model',
      lead: 'Learns to predict the characters of the raw text, as a start for the lstm preset. On a CPU, a large text takes about an hour.',
      start: 'Pretrain a language model…',
      cancel: 'Cancel pretraining',
      cancelled: 'Pretraining was cancelled. Start it with the same text and file name to resume.',
      done: 'Saved {out}. Its perplexity on held-out text is {perplexity}. Name it when you train the lstm preset.',
    },
  },
  ja: {
    lead: '注釈のないテキストを学習に活かします。dev や test にある文は使いません。',
    text: {
      title: '生テキスト',
      own: 'train には、注釈のないものも含めて {n} 文あります。',
      more: '追加のテキスト（任意）',
      hint: 'ファイルかフォルダーを指定します。読むだけで、取り込みません。数百万文字以上あると効果的です。',
    },
    improve: {
      title: '精度の高いモデル',
      lead: '生テキストの中で単語らしく使われている文字列を調べ、正解と合わせて学習します。数分以内で終わり、正解が少ないときほど効果があります。dev で明らかに劣るモデルには切り替えません。',
      start: '生テキストで改善する',
      noGold: '先に train に正解を用意してください。',
    },
    distill: {
      title: '小型モデル',
      lead: '使用中のモデルを教師にして、大量の分割やプログラムへの組み込みに向く、小さく速いモデルを作ります。精度は少し下がります。結果はファイルに保存します。',
      start: '小型モデルを蒸留…',
      cancel: '蒸留を中止',
      cancelled: '蒸留を中止しました。同じテキストとファイル名で始めると、続きから再開します。',
      noModel: '教師にするモデルがまだありません。先に学習してください。',
      done: '{out} に保存しました（{size} MB）。',
      scored: '{out} に保存しました（{size} MB）。dev での F1 は {f1} です。',
    },
    pretrain: {
      title: '言語モデル',
      lead: '生テキストの文字を予測するモデルを作り、プリセット lstm の出発点にします。大きなテキストでは CPU で 1 時間ほどかかります。',
      start: '言語モデルを事前学習…',
      cancel: '事前学習を中止',
      cancelled: '事前学習を中止しました。同じテキストとファイル名で始めると、続きから再開します。',
      done: '{out} に保存しました。評価用テキストでのパープレキシティは {perplexity} です。プリセット lstm の学習で指定してください。',
    },
  },
});
