// Whether a new model may replace the one in use.
import type { Model } from '../../model/types.ts';
import type { FieldName, TaggedSentence } from '../../text/corpus.ts';
import { FIELD_LABELS } from '../../text/field-names.ts';
import { isComplete, type Segmented, spansOf } from '../../text/gaps.ts';
import { joined, type Message } from '../../text/message.ts';
import { hashFraction } from '../../text/random.ts';
import { countFields } from '../../text/score-fields.ts';
import { countWords, type WordCounts } from '../../text/score.ts';
import { pairedTest, SIGNIFICANCE, totalF1 } from '../../text/statistics.ts';
import { cutsOf, unseenBy } from './score.ts';

export interface Comparison {
  candidate: Model;
  inUse: Model;
  train: Segmented[];
  dev: TaggedSentence[];
  /** Those that the project annotates. */
  fields: FieldName[];
  /** It has another start or preset, or fewer dictionaries, so that newer gold is no reason to expect more of it. */
  isNewKind: boolean;
  /** It was asked for only in the hope of a gain. */
  mustGain: boolean;
  /** Trains a model of the one's or the other's kind on these sentences. Null where that would take long. */
  trial(kind: 'candidate' | 'inUse', train: Segmented[]): Promise<Model | null>;
}

export interface Verdict {
  /** Why it may not take over. */
  heldBack?: Message;
  /** How it was judged, where dev could not do it. */
  note?: Message;
}

/** Points of F1 that count as no loss: on unseen text, for a field there, and on gold that may have been learnt. */
const TOLERATED = { unseen: 0.3, field: 1, learnt: 2 };
/** The most that a model is taken to gain, in points of F1, from having learnt the very sentences that it is scored on. */
const ADVANTAGE = 3;
/** Words that it takes to judge: on dev, and at the least. */
const ENOUGH_WORDS = { dev: 500, any: 100 };
const SAMPLE = 300;
const TRIAL_SHARE = 0.2;

const wordsIn = (sentences: Segmented[]) =>
  sentences.reduce((sum, { gaps }) => sum + spansOf(gaps).length, 0);

/** Whether dev can tell a model from one that is trained on from it. */
export const devCanJudge = (model: Model, dev: Segmented[]): boolean =>
  wordsIn(unseenBy([model], dev)) >= ENOUGH_WORDS.dev;

const evenSample = <Item>(items: Item[]) =>
  items.filter((_, i) => i % Math.ceil(items.length / SAMPLE) === 0);

const countsOf = (model: Model, gold: Segmented[]): WordCounts[] =>
  cutsOf(model, gold).map((gaps, i) => countWords(gold[i].gaps, gaps));

/** By how many points the first is worse, if that is more than is tolerated and the paired test rules out chance. */
function clearLoss(ours: WordCounts[], theirs: WordCounts[], tolerated: number): number | undefined {
  const loss = totalF1(theirs) - totalF1(ours);
  return loss >= tolerated && pairedTest(ours, theirs).p < SIGNIFICANCE ? loss : undefined;
}

/** A difference, since each model has its one dev score elsewhere. */
const worse = (loss: number, where: Message): Message => ({
  en: `This model was held back: ${where.en} it scores ${loss.toFixed(2)} points below the one that was in use.`,
  ja: `${where.ja}、使用中だったモデルより F1 が ${loss.toFixed(2)} ポイント低いため、切り替えを見送りました。`,
});

const ON_DEV: Message = { en: 'on dev', ja: 'dev で' };
const ON_UNSEEN_DEV: Message = {
  en: 'on the dev sentences that neither has learnt',
  ja: 'どちらも学習していない dev の文で',
};
const ON_GOLD: Message = { en: "on the project's own gold", ja: 'プロジェクトの正解で' };
const ON_UNSEEN: Message = { en: 'on gold that it had not learnt', ja: '学習していない正解で' };
const NO_GAIN: Message = {
  en: 'This model was held back: the raw text brought no gain on dev.',
  ja: '生テキストを使っても dev での F1 が上がらなかったため、切り替えを見送りました。',
};
const UNJUDGED: Message = {
  en: 'This model was held back: it is of another kind than the one in use, and there is too little gold to tell which is better.',
  ja: '使用中のモデルとは作り方が異なり、どちらが良いかを判断するには正解が足りないため、切り替えを見送りました。',
};
const OTHER_WAYS = {
  gold: {
    en: "The two models were compared on the project's own gold instead.",
    ja: '代わりに、プロジェクトの正解で 2 つのモデルを比べました。',
  },
  allowance: {
    en: `The two models were compared all the same, with ${ADVANTAGE} points taken off the one in use for having learnt the sentences.`,
    ja: `使用中のモデルは学習済みの文で有利になるため、F1 を ${ADVANTAGE} ポイント差し引いて比べました。`,
  },
  trial: {
    en: 'Instead, a fifth of train was set aside, and a model that was trained on the rest was judged on it.',
    ja: '代わりに train の 5 分の 1 を取り分け、残りで学習したモデルをその文で評価しました。',
  },
};

const whyNotDev = (dev: Segmented[]): Message =>
  wordsIn(dev) < ENOUGH_WORDS.dev
    ? {
        en: 'Dev has too little gold to judge this model. ',
        ja: 'dev の正解が少ないため、dev ではこのモデルを判定できません。',
      }
    : {
        en: 'Dev cannot judge this model, because it or the one in use has learnt nearly all of dev. ',
        ja: 'このモデルか使用中のモデルが dev のほぼ全体を学習済みのため、dev では判定できません。',
      };

function fieldLoss({ candidate, inUse, fields }: Comparison, dev: TaggedSentence[]): Message | undefined {
  const known = fields.filter((field) => inUse.fields.includes(field));
  const gold = known.length ? evenSample(dev.filter(({ attributes }) => attributes.length)) : [];
  const [ours, theirs] = [candidate, inUse].map((model) =>
    gold.map((sentence) => countFields(sentence, model.hasTags ? model.tag(sentence.text) : [], known)),
  );
  for (const field of known) {
    const [a, b] = [ours, theirs].map((all) =>
      all.map((counts) => counts[field] ?? { gold: 0, system: 0, correct: 0 }),
    );
    const loss = clearLoss(a, b, TOLERATED.field);
    const { en, ja } = FIELD_LABELS[field];
    if (loss) return worse(loss, { en: `for the field “${en}” on dev`, ja: `dev の「${ja}」で` });
  }
  return undefined;
}

function onDev(comparison: Comparison, fair: TaggedSentence[]): Message | undefined {
  const { candidate, inUse, dev, mustGain } = comparison;
  if (!fair.length) return undefined;
  const [ours, theirs] = [countsOf(candidate, fair), countsOf(inUse, fair)];
  const loss = clearLoss(ours, theirs, TOLERATED.unseen);
  if (loss) return worse(loss, fair.length === dev.length ? ON_DEV : ON_UNSEEN_DEV);
  return mustGain && totalF1(ours) <= totalF1(theirs) ? NO_GAIN : fieldLoss(comparison, fair);
}

/** Catches a model that has gone wrong, on gold where it is at no disadvantage. */
function onOwnGold({ candidate, inUse, dev }: Comparison, train: Segmented[]): Message | undefined {
  const gold = [...evenSample(train), ...evenSample(dev)].filter(
    ({ text }) => candidate.hasSeen(text) || !inUse.hasSeen(text),
  );
  const loss = clearLoss(countsOf(candidate, gold), countsOf(inUse, gold), TOLERATED.learnt);
  return loss ? worse(loss, ON_GOLD) : undefined;
}

/** A model of a new kind has to show on text that it has not learnt that it is no worse. */
async function onUnseenGold(comparison: Comparison, complete: Segmented[]): Promise<Verdict> {
  const { candidate, inUse, train, dev } = comparison;
  const unseenDev = unseenBy([candidate], dev);
  const needsTrial = wordsIn(unseenDev) < ENOUGH_WORDS.dev;
  const aside = new Set(needsTrial ? complete.filter(({ text }) => hashFraction(text, 1) < TRIAL_SHARE) : []);
  const rest = train.filter((sentence) => !aside.has(sentence));
  const canTry = needsTrial && rest.length > 0 && wordsIn([...unseenDev, ...aside]) >= ENOUGH_WORDS.any;
  const standIn = canTry ? await comparison.trial('candidate', rest) : null;
  const gold = standIn ? [...unseenDev, ...aside] : unseenDev;
  if (wordsIn(gold) < ENOUGH_WORDS.any) return { heldBack: UNJUDGED };

  const hasLearnt = (model: Model) => 2 * unseenBy([model], gold).length < gold.length;
  const ours = standIn ?? candidate;
  const theirs = (standIn && hasLearnt(inUse) && (await comparison.trial('inUse', rest))) || inUse;
  const allowance = hasLearnt(theirs) && !hasLearnt(ours) ? ADVANTAGE : 0;
  const loss = totalF1(countsOf(theirs, gold)) - allowance - totalF1(countsOf(ours, gold));
  return {
    heldBack: loss >= TOLERATED.unseen ? worse(loss, ON_UNSEEN) : undefined,
    note: standIn ? OTHER_WAYS.trial : allowance ? OTHER_WAYS.allowance : OTHER_WAYS.gold,
  };
}

/** Judges on the dev sentences that neither model has learnt. Where those are too few, it says so and judges another way. */
export async function judge(comparison: Comparison): Promise<Verdict> {
  const { candidate, inUse, train, dev, isNewKind } = comparison;
  const fair = unseenBy([candidate, inUse], dev);
  const heldBack = onDev(comparison, fair);
  if (heldBack || wordsIn(fair) >= ENOUGH_WORDS.dev) return { heldBack };
  const complete = train.filter(({ gaps }) => isComplete(gaps));
  const wrong = onOwnGold(comparison, complete);
  const verdict: Verdict =
    wrong || !isNewKind
      ? { heldBack: wrong, note: complete.length || dev.length ? OTHER_WAYS.gold : undefined }
      : await onUnseenGold(comparison, complete);
  const { en, ja } = joined(whyNotDev(dev), verdict.note ?? '');
  return { ...verdict, note: { en: en.trim(), ja } };
}
