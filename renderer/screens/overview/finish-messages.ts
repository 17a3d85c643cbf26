import { defineMessages } from '../../i18n.ts';

export const t = defineMessages({
  en: {
    title: 'Finish line',
    errors: 'Wrong gaps left',
    errorsNote:
      '90% interval: {low} to {high}, among {n} undecided gap | 90% interval: {low} to {high}, among {n} undecided gaps',
    f1: 'F1 if the model fills the rest',
    f1Note: '{low} to {high}, over the whole corpus',
    target: 'Target F1',
    set: 'Set target',
    basis:
      'Judged by {n} random gold sentence that the model has not learnt. | Judged by {n} random gold sentences that the model has not learnt.',
    short: 'Annotate {split}: about {n} more sentence | Annotate {split}: about {n} more sentences',
    words: 'Open the word queue',
    export: 'Export',
  },
  ja: {
    title: '完了の目安',
    errors: '残っている切れ目の誤り',
    errorsNote: '未確定の文字間 {n} か所のうち。90% 区間は {low} 〜 {high}',
    f1: '残りをモデルで補った場合の F1',
    f1Note: 'コーパス全体で {low} 〜 {high}',
    target: '目標の F1',
    set: '目標を設定',
    basis: 'モデルが学習していない無作為の正解 {n} 文から見積もっています。',
    short: '{split} に注釈を付ける（あと約 {n} 文）',
    words: '「単語」の出題を開く',
    export: '書き出す',
  },
});
