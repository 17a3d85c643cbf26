import { defineMessages } from '../../i18n.ts';

export const t = defineMessages({
  en: {
    tagline: 'The model proposes the cuts. You correct the doubtful ones, and it learns.',
    sample: {
      title: 'Try it first',
      text: 'A small project with text and a model in place. Make your first correction in a minute.',
      open: 'Open the sample project',
    },
    create: {
      title: 'New project',
      name: 'Name',
      folder: 'Folder',
      folderHint: 'A project is one file. Keep it out of folders that a cloud service syncs.',
      standard: 'Which of these is cut the way you want?',
      fixed: 'A project keeps its word standard for good.',
      submit: 'Create project',
    },
    standards: {
      juman: { name: 'JUMAN', text: 'Endings stay with their stems, as in the Kyoto Corpus and KNBC.' },
      unidic: { name: 'UniDic', text: 'Short units, as in BCCWJ and UD Japanese.' },
      custom: { name: 'My own', text: 'You set the rules. The model starts from nothing.' },
    },
    recent: {
      title: 'Recent projects',
      none: 'Projects that you open will be listed here.',
      open: 'Open a project…',
      current: 'Open now',
      restore: 'Restore from a backup…',
      backups: 'Backups',
    },
  },
  ja: {
    tagline: 'モデルが切れ目を提案します。迷った箇所をあなたが直すと、モデルが学びます。',
    sample: {
      title: 'まずは試してみる',
      text: 'テキストとモデルが入った小さなプロジェクトです。1 分で最初の修正ができます。',
      open: 'サンプルを開く',
    },
    create: {
      title: '新しいプロジェクト',
      name: '名前',
      folder: '保存先',
      folderHint: 'プロジェクトは 1 つのファイルです。クラウドと同期するフォルダーは避けてください。',
      standard: 'どの区切り方にしますか？',
      fixed: '単語基準は後から変更できません。',
      submit: 'プロジェクトを作成',
    },
    standards: {
      juman: { name: 'JUMAN', text: '活用語尾を切り離しません。京都コーパスや KNBC の基準です。' },
      unidic: { name: 'UniDic', text: '短単位で切ります。BCCWJ や UD Japanese の基準です。' },
      custom: { name: '独自の基準', text: '区切り方を自分で決めます。モデルはゼロから学びます。' },
    },
    recent: {
      title: '最近のプロジェクト',
      none: '開いたプロジェクトがここに並びます。',
      open: 'プロジェクトを開く…',
      current: '使用中',
      restore: 'バックアップから復元…',
      backups: 'バックアップ',
    },
  },
});
