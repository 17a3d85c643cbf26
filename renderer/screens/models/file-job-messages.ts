import { defineMessages } from '../../i18n.ts';

export const t = defineMessages({
  en: {
    title: 'Make a tiny model or a language model',
    lead: 'Both learn from the text of the train split, and from any raw text that you added above. Whatever stands in dev or test is left out.',
    distill: {
      title: 'A tiny model',
      lead: 'The model in use teaches a smaller and quicker one, for bulk segmentation or for your own program. It is a little less accurate, and is saved as a file.',
      start: 'Distil a tiny model…',
      cancel: 'Cancel distilling',
      cancelled: 'Distilling was cancelled. Start it with the same text and file name to resume.',
      noModel: 'There is no model to teach it yet. Train one first.',
      done: 'Saved {out} ({size} MB). It descends from this data:',
      scored: 'Saved {out} ({size} MB). Its F1 on dev is {f1}. It descends from this data:',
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
    title: '小型モデルや言語モデルを作る',
    lead: 'どちらも train の文と、上で追加した生テキストから学習します。dev や test にある文は使いません。',
    distill: {
      title: '小型モデル',
      lead: '使用中のモデルを教師にして、大量の単語分割やプログラムへの組み込みに向く、小さく速いモデルを作ります。精度は少し下がります。結果はファイルに保存します。',
      start: '小型モデルを蒸留…',
      cancel: '蒸留を中止',
      cancelled: '蒸留を中止しました。同じテキストとファイル名で始めると、続きから再開します。',
      noModel: '教師にするモデルがまだありません。先に学習してください。',
      done: '{out} に保存しました（{size} MB）。元になったデータは次のとおりです。',
      scored:
        '{out} に保存しました（{size} MB）。dev での F1 は {f1} です。元になったデータは次のとおりです。',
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
