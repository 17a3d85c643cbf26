// The presets and their options, for the command line, the API and the form. Nothing here loads TensorFlow.js.
import type { ModelFile } from '../model/file.ts';
import { errorOf, Status } from '../model/status.ts';
import { KiremeError } from '../text/message.ts';
import type { Descriptor, Option, OptionValues } from './core/descriptor.ts';
import { lstm } from './networks/lstm/descriptor.ts';
import { paper } from './networks/paper/descriptor.ts';
import { accurate, fast, tiny } from './networks/window/descriptor.ts';

export type { Descriptor, Option, OptionValues };
export { SIZE_OPTIONS as PRETRAINING_OPTIONS } from './networks/lstm/descriptor.ts';

export const DESCRIPTORS: Record<string, Descriptor> = { fast, accurate, paper, lstm, tiny };
export const PRESETS = Object.keys(DESCRIPTORS);
export const STUDENTS = PRESETS.filter((preset) => DESCRIPTORS[preset].student);
export const [DEFAULT_PRESET, DEFAULT_STUDENT] = ['fast', 'tiny'];

/** The options that only some presets take. */
export const NETWORK_OPTIONS = Object.fromEntries(
  Object.values(DESCRIPTORS).flatMap(({ options }) => Object.entries(options)),
);

/** The options of every run. Each is a field of the request. */
export const RUN_OPTIONS = {
  epochs: { type: 'integer', label: { en: 'Epochs', ja: 'エポック数' }, min: 1, max: 10_000 },
  seed: { type: 'integer', label: { en: 'Seed', ja: 'シード' }, min: 0, max: 2 ** 31 - 1, default: 1 },
  keepBest: {
    type: 'flag',
    label: { en: 'Keep the epoch that is best on dev', ja: 'dev で最も良いエポックを残す' },
  },
} satisfies Record<string, Option>;

/** Every preset takes it. The grid is Shinohara and Yamana's. */
export const THETA = {
  type: 'number',
  label: { en: 'θ (UNK scaling)', ja: 'θ（UNK スケーリング）' },
  hint: {
    en: 'The share of characters that are trained as unknown.',
    ja: '未知の文字として学習する割合です。',
  },
  min: 0,
  max: 0.5,
  grid: [0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3],
} satisfies Option;

export function descriptorOf(preset: string): Descriptor {
  if (!Object.hasOwn(DESCRIPTORS, preset)) throw errorOf(Status.Newer);
  return DESCRIPTORS[preset];
}

/** Refuses a run that is to choose by dev and has none, before any work is done. */
export function checkDev(
  { keepBest, search }: { keepBest?: boolean; search?: string },
  dev: unknown[],
): void {
  if (!(keepBest || search) || dev.length) return;
  const [en, ja] = search ? ['A search', '探索'] : ['Keeping the best epoch', '最も良いエポックの選択'];
  throw new KiremeError({
    en: `${en} needs a project's dev split, which has no complete gold yet. Annotate or import some dev sentences, or train without it.`,
    ja: `${ja}にはプロジェクトの dev が必要ですが、正解のそろった文がまだありません。dev の文を確定するか取り込むか、この指定を外してください。`,
  });
}

/** Refuses a number that lies between an option's steps. */
export function checkSteps(options: Record<string, Option>, values: OptionValues): void {
  for (const [name, option] of Object.entries(options)) {
    const [value, step] = [values[name] as number | undefined, 'step' in option && option.step];
    if (!value || !step || value % step === 0) continue;
    const near = Math.round(value / step) * step;
    throw new KiremeError({
      en: `${option.label.en} must be a multiple of ${step}. Try ${near}.`,
      ja: `${option.label.ja}は ${step} の倍数にしてください。たとえば ${near} です。`,
    });
  }
}

/**
 * Refuses what a run would ignore or cannot do. Gives the values, with those that they or the parent fix.
 * @param values Those of `NETWORK_OPTIONS`, and `theta`.
 */
export function checkOptions(preset: string, values: OptionValues, parent?: ModelFile): OptionValues {
  const descriptor = descriptorOf(preset);
  if (parent && parent.network.kind !== descriptor.network) {
    throw new KiremeError({
      en: `A ${parent.info.preset} model cannot be fine-tuned as ${preset}. Train from scratch, or choose the ${parent.info.preset} preset.`,
      ja: `${parent.info.preset} のモデルは ${preset} として追加学習できません。ゼロから学習するか、プリセット ${parent.info.preset} を選んでください。`,
    });
  }
  for (const [name, { label }] of Object.entries(NETWORK_OPTIONS)) {
    if (!values[name] || name in descriptor.options) continue;
    const owner = PRESETS.find((other) => name in DESCRIPTORS[other].options);
    throw new KiremeError({
      en: `The ${preset} preset does not take “${label.en}”. Leave it out, or choose the ${owner} preset.`,
      ja: `プリセット ${preset} には「${label.ja}」を指定できません。指定を外すか、プリセット ${owner} を選んでください。`,
    });
  }
  checkSteps(descriptor.options, values);
  return { ...values, ...descriptor.constrain?.(values, parent?.network) };
}
