import { defineMessages } from '../../../i18n.ts';

export const t = defineMessages({
  en: {
    lead: 'Hand out work as a file, for someone who cannot reach this studio.',
    open: 'Open a packet…',
    make: {
      title: 'Make a packet',
      lead: 'It holds a person’s unfinished assignments, the model and the guidelines, and nobody else’s work.',
      person: 'For',
      waiting: '{name} ({n} to do)',
      again: 'Include what an earlier packet took to them',
      submit: 'Make packet…',
      empty: 'Nobody has work to do',
      emptyText: 'Assign sentences to a person first.',
    },
    merge: {
      title: 'Merge answers',
      lead: 'Answers can be merged in any order. Merging a file twice does no harm.',
      file: 'Answers file',
      submit: 'Merge',
      done: 'Merged one answer from {name}. | Merged {n} answers from {name}.',
      counts: '{finished} finished, {flagged} flagged.',
      nothing: 'The project already has all of these answers from {name}.',
      empty: 'This file holds no answers: {name} saved it before doing any sentence. Ask for a newer one.',
      flags: 'See the flags',
      reshaped:
        'One sentence has since been split, joined or excluded here; its answer followed the text. | {n} sentences have since been split, joined or excluded here; their answers followed the text.',
      overridden:
        'In one sentence, {name}’s edits in this studio differ, and stay. | In {n} sentences, {name}’s edits in this studio differ, and stay.',
      missing:
        'One answer was left out, as its import was undone. Bring that back and merge again. | {n} answers were left out, as their import was undone. Bring that back and merge again.',
    },
    issued: {
      title: 'Handed out',
      person: 'For',
      at: 'Made',
      skipped: 'Skipped',
      finished: 'Finished and merged',
      count: '{finished} of {n}',
    },
    own: {
      lead: 'This project is a packet from {project}, for {name}.',
      title: 'Send your answers back',
      text: 'Save them as a file and give it to the lead. You can go on working, and send a newer file later.',
      progress: '{finished} of {n} sentences finished',
      outside:
        'You also worked on one sentence that did not come with the packet. It is not among the answers; export it to pass it on. | You also worked on {n} sentences that did not come with the packet. They are not among the answers; export them to pass them on.',
      submit: 'Save answers…',
      annotate: 'Go on annotating',
    },
  },
  ja: {
    lead: 'このスタジオに接続できない人に、作業をファイルで渡します。',
    open: 'パケットを開く…',
    make: {
      title: 'パケットを作る',
      lead: 'その人の未完了の担当文、モデル、ガイドラインが入ります。ほかの人の作業は入りません。',
      person: '渡す相手',
      waiting: '{name}（未完了 {n} 文）',
      again: '以前のパケットで渡した文も含める',
      submit: 'パケットを作る…',
      empty: '未完了の担当がある人はいません',
      emptyText: '先に文を割り当ててください。',
    },
    merge: {
      title: '回答を統合する',
      lead: 'どの順で統合しても、同じファイルを 2 回統合しても、結果は同じです。',
      file: '回答ファイル',
      submit: '統合する',
      done: '{name} の回答 {n} 件を統合しました。',
      counts: '完了 {finished} 件、フラグ {flagged} 件です。',
      nothing: '{name} のこの回答は、すべて統合済みです。',
      empty:
        'このファイルには回答がありません。{name} が作業を始める前に保存したものです。新しいファイルをもらってください。',
      flags: 'フラグを見る',
      reshaped:
        '{n} 文はその後こちらで分割、結合または除外されています。回答は文字の位置に合わせて引き継ぎました。',
      overridden: '{n} 文では、{name} がこのスタジオで行った編集と異なるため、そちらを優先しています。',
      missing:
        '{n} 件は取り込みが取り消されているため、統合していません。取り込みを元に戻してから、もう一度統合してください。',
    },
    issued: {
      title: '渡したパケット',
      person: '相手',
      at: '作成日時',
      skipped: '保留',
      finished: '完了（統合済み）',
      count: '{finished} / {n}',
    },
    own: {
      lead: 'このプロジェクトは、{project} から {name} に渡されたパケットです。',
      title: '回答を返す',
      text: 'ファイルに保存してリーダーに渡してください。作業を続けて、あとから新しいファイルを渡すこともできます。',
      progress: '{n} 文中 {finished} 文が完了',
      outside:
        'パケットに含まれていなかった {n} 文にも注釈があります。これらは回答に入らないため、渡すには書き出してください。',
      submit: '回答を保存…',
      annotate: '注釈を続ける',
    },
  },
});
