import { defineMessages } from '../../i18n.ts';

export const t = defineMessages({
  en: {
    backups: 'On this computer',
    backupsLead:
      'Made every half hour while you work. Restoring makes a new project beside this one, and overwrites nothing.',
    understood: 'Got it',
    now: 'Back up now',
    none: 'There are no backups yet.',
    project: 'Project',
    when: 'Made',
    size: 'Size',
    migration: 'Before an upgrade',
    restore: 'Restore',
    restored: 'Restored as {path}',
    copy: 'Save a copy',
    copyLead:
      'One complete file, to keep on another disk or to hand over. Copying an open project by hand can miss the latest work.',
    copyStart: 'Save a copy…',
    check: 'Check the project',
    checkLead: 'Reads the whole file, models included, and changes nothing.',
    checkStart: 'Check',
    sound: 'The project is sound.',
  },
  ja: {
    backups: 'このコンピューター内',
    backupsLead:
      '作業中は 30 分ごとに自動で作成します。復元すると新しいプロジェクトが隣に作られ、何も上書きされません。',
    understood: '確認しました',
    now: '今すぐ作成',
    none: 'バックアップはまだありません。',
    project: 'プロジェクト',
    when: '作成日時',
    size: 'サイズ',
    migration: '形式の更新前',
    restore: '復元',
    restored: '{path} として復元しました。',
    copy: 'コピーを保存',
    copyLead:
      '別のディスクでの保管や受け渡しに使える、完全な 1 ファイルです。開いたままのプロジェクトを手動でコピーすると、最新の作業が欠けることがあります。',
    copyStart: 'コピーを保存…',
    check: 'プロジェクトの検査',
    checkLead: 'モデルを含むファイル全体を読み、何も変更しません。',
    checkStart: '検査する',
    sound: '問題は見つかりませんでした。',
  },
});
