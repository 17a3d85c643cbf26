import type { Message } from '../../text/message.ts';
import type { Outlook } from './outlook.ts';

const whole = (value: number) => Math.round(value).toLocaleString('en');
const many = (value: number, noun: string) => `${whole(value)} ${noun}${Math.round(value) === 1 ? '' : 's'}`;

function timeOf(hours: number): Message {
  const minutes = Math.max(1, 60 * hours);
  if (minutes < 90) return { en: many(minutes, 'minute'), ja: `${whole(minutes)} 分` };
  const shown = hours < 10 ? hours.toFixed(1) : whole(hours);
  return { en: `${shown} hours`, ja: `${shown} 時間` };
}

function workText({ questions, bySplit, hours }: NonNullable<Outlook['toTarget']>, target: number): Message {
  const time = hours === null ? null : timeOf(hours);
  const heldOut = bySplit.dev + bySplit.test;
  return {
    en: `Reaching ${target} should take about ${many(questions, 'question')} in the word queue${time ? `, or ${time.en} at the team’s pace` : ''}. ${heldOut ? `That includes ${many(heldOut, 'whole sentence')} of dev and test. ` : ''}It takes fewer if the model improves on the way.`,
    ja: `目標の ${target} までは、「単語」の出題であと約 ${whole(questions)} 問${time ? `、今のペースで約 ${time.ja}` : ''}の見込みです。${heldOut ? `このうち ${whole(heldOut)} 問は dev と test の文全体の確認です。` : ''}途中でモデルが上達すれば、これより少なくなります。`,
  };
}

function nextText({ questions, errors }: NonNullable<Outlook['next']>): Message {
  const found = errors < 1 ? 'less than one error' : `about ${many(errors, 'error')}`;
  return {
    en: `The next ${questions === 1 ? 'question' : many(questions, 'question')} should find ${found}.`,
    ja: `次の ${whole(questions)} 問で見つかる誤りは、${errors < 1 ? '1 か所未満' : `約 ${whole(errors)} か所`}の見込みです。`,
  };
}

const HEADLINES = {
  noModel: {
    en: 'The errors left are estimated once the project has a model. Annotate or import some gold first.',
    ja: '残りの誤りは、モデルができてから見積もります。先に注釈を付けるか、正解を取り込んでください。',
  },
  complete: { en: 'Every gap is decided.', ja: 'すべての文字間が確定しています。' },
  unsure: {
    en: 'This is only a rough guess: there is too little randomly drawn gold that the model has not learnt.',
    ja: 'モデルが学習していない無作為の正解が少ないため、この見積もりは大まかな目安です。',
  },
  annotateDev: {
    en: 'Annotating dev makes it reliable.',
    ja: 'dev に注釈を付けると、見積もりが確かになります。',
  },
  dealDev: {
    en: 'Deal some undecided text to dev, and annotate it.',
    ja: '未確定の文の一部を dev に振り分けて、注釈を付けてください。',
  },
  unrewarding: { en: 'More answers would find few errors.', ja: 'これ以上回答しても、効果はわずかです。' },
  reached: {
    en: 'The target is reached. The model can fill in the rest when you export.',
    ja: '目標に達しました。残りは、書き出すときにモデルで補えます。',
  },
} satisfies Record<string, Message>;

function sentencesOf({ stage, target, toTarget, next, short }: Outlook): Message[] {
  if (!stage) return [HEADLINES.noModel];
  if (stage === 'complete' || stage === 'reached') return [HEADLINES[stage]];
  const work = toTarget ? [workText(toTarget, target!)] : [];
  if (stage === 'unsure')
    return [HEADLINES.unsure, HEADLINES[short.length ? 'annotateDev' : 'dealDev'], ...work];
  return [...(stage === 'unrewarding' ? [HEADLINES.unrewarding] : []), nextText(next!), ...work];
}

/** What the figures come to, for the screen and the command line alike. */
export function verdictOn(outlook: Outlook): Message {
  const sentences = sentencesOf(outlook);
  return { en: sentences.map(({ en }) => en).join(' '), ja: sentences.map(({ ja }) => ja).join('') };
}
