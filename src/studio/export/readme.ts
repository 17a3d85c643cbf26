// What an export says of itself to people, in each language.
import type { Loss } from '../../formats/types.ts';
import { FIELD_NAMES, SPLITS, type Standard } from '../../text/corpus.ts';
import { FIELD_LABELS } from '../../text/field-names.ts';
import { licenceIdOf, LICENCES } from '../../text/licences.ts';
import type { Language, Message } from '../../text/message.ts';
import { termsOf } from '../models/terms.ts';
import type { PairAgreement } from '../team/agreement.ts';
import type { SplitCounts } from './ledger.ts';
import type { Manifest } from './manifest.ts';
import { bullets, demoted, plain, table } from './markdown.ts';
import type { SplitOrigin } from './split-origins.ts';

export const READMES: Record<Language, string> = { en: 'README.md', ja: 'README.ja.md' };

export interface Release {
  manifest: Omit<Manifest, 'files'>;
  losses: Loss[];
  /** Whether the files themselves say what a model made. */
  isMarked: boolean;
  guidelines: string;
  agreement: PairAgreement[];
}

const STANDARDS: Record<Standard, Message> = {
  juman: {
    en: 'Its words follow the JUMAN standard, in which 書いた is one word.',
    ja: '単語基準は JUMAN です（「書いた」は 1 語）。',
  },
  unidic: {
    en: 'Its words are UniDic’s short units, in which 書いた is 書い and た.',
    ja: '単語基準は UniDic の短単位です（「書いた」は「書い」と「た」の 2 語）。',
  },
  custom: {
    en: 'Its words follow a standard of the project’s own.',
    ja: '単語基準は、このプロジェクト独自のものです。',
  },
};

const n = (count: number) => count.toLocaleString('en');
const decimals = (value: number | null | undefined, digits: number) => value?.toFixed(digits) ?? '–';

/** A section's paragraphs. Those that do not apply are false. */
type Blocks = (string | false | null | undefined | 0)[];

class Readme {
  private readonly manifest: Release['manifest'];

  constructor(
    private readonly release: Release,
    private readonly language: Language,
  ) {
    this.manifest = release.manifest;
  }

  private readonly say = (en: string, ja: string) => ({ en, ja })[this.language];

  private total(key: keyof SplitCounts): number {
    return SPLITS.reduce((sum, split) => sum + this.manifest.splits[split][key], 0);
  }

  private opening(): Blocks {
    const { say, language } = this;
    const { tool, format, encoding, standard, gold, tiny, seed } = this.manifest;
    const about = [
      say(`This corpus is in the \`${format}\` format.`, `このコーパスの形式は \`${format}\` です。`),
      encoding &&
        say(`Its encoding is ${encoding.toUpperCase()}.`, `文字コードは ${encoding.toUpperCase()} です。`),
      STANDARDS[standard][language],
      tiny &&
        say(
          `It is a tenth of each split, drawn with seed ${seed}.`,
          `各区分の 1 割を、シード ${seed} で抽出しています。`,
        ),
      !gold &&
        say(
          '**A model made part of its annotation, and that part is not gold.**',
          '**注釈の一部はモデルが付けたもので、正解ではありません。**',
        ),
    ];
    return [
      say('# A Japanese corpus', '# 日本語コーパス'),
      say(`[日本語](${READMES.ja})`, `[English](${READMES.en})`),
      about.filter(Boolean).join(say(' ', '')),
      say(
        `It was exported by ${tool}. \`manifest.json\` has these figures for programs, and each file’s SHA-256.`,
        `${tool} で書き出しました。\`manifest.json\` には、同じ数値と各ファイルの SHA-256 があります。`,
      ),
    ];
  }

  private splitOrigin(origin: SplitOrigin): string {
    const { say } = this;
    const count = n(origin.sentences);
    if (origin.how === 'given') {
      return say(
        `Sentences whose split was given by id lists, by their files or by whoever imported them: ${count}.`,
        `ID リスト、元のファイル、または取り込んだ人の指定で区分を決めた文: ${count} 文。`,
      );
    }
    const [seed, shares] = [origin.seed, SPLITS.map((split) => origin.shares[split]).join(':')];
    if (origin.how === 'hash') {
      return say(
        `Sentences that were dealt at random by document, with seed ${seed} and chances of ${shares}: ${count}.`,
        `文書ごとに無作為に振り分けた文（シード ${seed}、確率 ${shares}）: ${count} 文。`,
      );
    }
    return say(
      `Sentences that were dealt at random by document, with seed ${seed}, in proportions of ${shares}${origin.stratified ? ' within each genre' : ''}: ${count}.`,
      `${origin.stratified ? 'ジャンルごとに' : ''}比率が ${shares} になるよう、文書ごとに無作為に振り分けた文（シード ${seed}）: ${count} 文。`,
    );
  }

  private contents(): Blocks {
    const { say } = this;
    const { splits, splitOrigins, dividedDocuments, leftOut, tiny } = this.manifest;
    const columns: [keyof SplitCounts, string][] = [
      ['documents', say('Documents', '文書')],
      ['sentences', say('Sentences', '文')],
      ['words', say('Words', '語')],
      ['partial', say('Partly annotated sentences', '一部だけ注釈した文')],
      ['filled', say('Sentences that a model cut', 'モデルが区切った文')],
    ];
    const shown = columns.filter(([key]) => this.total(key));
    return [
      say('## Contents', '## 内容'),
      table([
        [say('Split', '区分'), ...shown.map(([, label]) => label)],
        ...SPLITS.map((split) => [split, ...shown.map(([key]) => n(splits[split][key]))]),
      ]),
      leftOut &&
        say(
          `Sentences of the project that are left out as unfinished${tiny ? ' or not drawn' : ''}: ${n(leftOut)}.`,
          `プロジェクトの文のうち、未完了${tiny ? 'または標本外' : ''}の ${n(leftOut)} 文は含まれません。`,
        ),
      bullets(splitOrigins.map((origin) => this.splitOrigin(origin))),
      dividedDocuments &&
        say(
          `Documents with sentences in more than one split: ${n(dividedDocuments)}. Kireme deals few or long documents in blocks of sentences.`,
          `${n(dividedDocuments)} 文書は、複数の区分にまたがっています。文書が少ないときや長いとき、Kireme は連続する文のまとまりごとに振り分けます。`,
        ),
      say(
        'The folder `id` lists each split’s documents, or the sentences of one that is divided, and says which file each document came from.',
        '`id` フォルダーには、各区分の文書（複数の区分にまたがる文書はその文）の一覧と、各文書の元のファイル名があります。',
      ),
    ];
  }

  private whoDidWhat(): Blocks {
    const { say, language } = this;
    const { goldOrigins, coverage, gold, format } = this.manifest;
    if (format === 'raw') return [];
    const { people, assisted, imported } = goldOrigins;
    const filled = this.total('filled');
    const items = [
      people &&
        say(
          `Sentences on which people decided in this project: ${n(people)}.`,
          `このプロジェクトで人が判断した文: ${n(people)} 文。`,
        ),
      assisted &&
        say(
          `Those of them in which they started from a model’s suggestion: ${n(assisted)}.`,
          `そのうち、モデルの提案を見て判断した文: ${n(assisted)} 文。`,
        ),
      imported &&
        say(
          `Sentences that were imported as gold, and not changed: ${n(imported)}.`,
          `正解として取り込み、変更していない文: ${n(imported)} 文。`,
        ),
      filled &&
        say(
          `Sentences in which a model decided some or all of the cuts: ${n(filled)}.`,
          `切れ目の一部または全部をモデルが決めた文: ${n(filled)} 文。`,
        ),
    ];
    return [
      say('## What people confirmed, and what a model supplied', '## 人が確定した部分とモデルが補った部分'),
      bullets(items.filter((item) => typeof item === 'string')),
      coverage.length &&
        table([
          [
            say('Words with this field', '項目（語数）'),
            say('Gold', '正解'),
            say('From a model', 'モデル'),
            say('Unknown', '不明'),
          ],
          ...coverage.map(({ field, gold, supplied, unknown }) => [
            FIELD_LABELS[field][language],
            ...[gold, supplied, unknown].map(n),
          ]),
        ]),
      !gold &&
        (this.release.isMarked
          ? say(
              'Each sentence with something from a model says so: by `kireme:not-gold` for cuts and `kireme:gold-fields` for fields, or in JSON Lines by `"gold": false`. Kireme never imports that part as gold.',
              'モデルが補った部分のある文には、切れ目なら `kireme:not-gold`、品詞や読みなどなら `kireme:gold-fields`（JSON Lines では `"gold": false`）の印があります。Kireme は、その部分を正解としては取り込みません。',
            )
          : say(
              'This format cannot mark what a model supplied, so the files’ names do. A file with `model-cuts` in its name has cuts from a model, and one with `model-fields` has gold cuts and fields from a model. Keep these names, which stop Kireme from importing that kind of annotation as gold.',
              'この形式では、モデルが補った部分に印を付けられないため、ファイル名で示します。名前に `model-cuts` があるファイルは、モデルが決めた切れ目を含みます。`model-fields` があるファイルは、切れ目は正解で、モデルが補った品詞や読みなどを含みます。Kireme が正解として取り込まないよう、名前は変えないでください。',
            )),
    ];
  }

  private model(): Blocks {
    const { say, language } = this;
    const { model, remaining } = this.manifest;
    if (!model) return [];
    const estimate = (left: NonNullable<typeof remaining>) =>
      say(
        `Among the ${n(left.gaps)} gaps between characters that nobody in the project has decided, the model is expected to have ${n(left.errors)} wrong (90% interval: ${n(left.low)} to ${n(left.high)}). That gives the whole corpus a word F1 of about ${left.f1.toFixed(2)} (${left.f1Low.toFixed(2)} to ${left.f1High.toFixed(2)}). Randomly drawn gold sentences behind this estimate: ${n(left.sample.sentences)}. ${left.sample.enough ? '' : 'That is too few, so it is only a rough guess. '}It is about cuts, and not about fields.`,
        `プロジェクトで誰も判断していない文字間 ${n(left.gaps)} か所のうち、モデルの誤りは約 ${n(left.errors)} か所（90% 区間: ${n(left.low)}〜${n(left.high)}）の見込みです。コーパス全体の単語 F1 は約 ${left.f1.toFixed(2)}（${left.f1Low.toFixed(2)}〜${left.f1High.toFixed(2)}）になります。この見積もりは、無作為に選んだ正解 ${n(left.sample.sentences)} 文に基づきます。${left.sample.enough ? '' : '正解が少ないため、大まかな目安です。'}対象は切れ目だけで、品詞や読みなどの誤りは含みません。`,
      );
    return [
      say('## The model', '## モデル'),
      remaining && estimate(remaining),
      say(
        `The model (${plain(model.name)}, preset \`${model.preset}\`) was made from the data below. Their terms may also apply to what it supplied.`,
        `モデル（${plain(model.name)}、プリセット \`${model.preset}\`）は、次のデータから作られています。モデルが補った部分には、これらの利用条件が及ぶことがあります。`,
      ),
      bullets(termsOf(model).map((line) => plain(line[language]))),
    ];
  }

  /** A release does not publish who the annotators are. */
  private agreement(): Blocks {
    const { say, language } = this;
    const pairs = this.release.agreement;
    const heading = say('## Agreement between annotators', '## 作業者間の一致');
    if (!pairs.length)
      return [
        heading,
        say(
          'No sentence was annotated by two people in this project, so it was not measured.',
          'このプロジェクトには 2 人が注釈した文がないため、測定していません。',
        ),
      ];
    const people = [...new Set(pairs.flatMap(({ a, b }) => [a, b]))];
    const fields = FIELD_NAMES.filter((field) => pairs.some((pair) => pair.fields?.[field]));
    return [
      heading,
      say(
        'It compares each pair’s own decisions, before any ruling. κ is Cohen’s kappa.',
        '裁定の前の、各自の判断を 2 人ずつ比べています。κ は Cohen のカッパ係数です。',
      ),
      table([
        [
          say('Annotators', '作業者'),
          say('Sentences', '文'),
          say('Word F1', '単語 F1'),
          say('Cuts κ', '切れ目 κ'),
          ...fields.map((field) => `${FIELD_LABELS[field][language]} κ`),
        ],
        ...pairs.map((pair) => [
          [pair.a, pair.b].map((name) => people.indexOf(name) + 1).join(say(' and ', ' と ')),
          n(pair.sentences),
          decimals(pair.f1, 2),
          ...[pair, ...fields.map((field) => pair.fields?.[field])].map((measured) =>
            decimals(measured?.kappa, 3),
          ),
        ]),
      ]),
    ];
  }

  private losses(): Blocks {
    const { losses } = this.release;
    if (!losses.length) return [];
    return [
      this.say('## What the files leave out or change', '## 書き出しで省いた点・変えた点'),
      bullets(
        losses.map(
          ({ text, count }) => plain(text[this.language]) + this.say(` (${n(count)})`, `（${n(count)} 件）`),
        ),
      ),
    ];
  }

  private licence(): Blocks {
    const { say } = this;
    const { licence } = this.manifest;
    const id = licence && licenceIdOf(licence);
    const known = id && `[${id}](${LICENCES[id]})`;
    return [
      say('## Licence', '## ライセンス'),
      known
        ? say(`This corpus is released under ${known}.`, `このコーパスは ${known} で公開します。`)
        : licence
          ? plain(licence)
          : say(
              'No licence has been chosen. Ask its makers before you use or share it.',
              'ライセンスは指定されていません。利用や再配布の前に、作成者に確認してください。',
            ),
    ];
  }

  private guidelines(): Blocks {
    const { say } = this;
    return [
      say('## Guidelines', '## ガイドライン'),
      demoted(this.release.guidelines) ||
        say(
          'The project has written no guidelines of its own.',
          'このプロジェクト独自のガイドラインはありません。',
        ),
    ];
  }

  text(): string {
    const sections = [
      this.opening(),
      this.contents(),
      this.whoDidWhat(),
      this.model(),
      this.agreement(),
      this.losses(),
      this.licence(),
      this.guidelines(),
    ];
    return `${sections.flat().filter(Boolean).join('\n\n')}\n`;
  }
}

export const readmeOf = (release: Release, language: Language): string =>
  new Readme(release, language).text();
