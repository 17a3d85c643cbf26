// A teacher's distributions as JSON Lines; docs/distillation.md describes the form.
import { z } from 'zod';
import { problemError, readLines } from '../../formats/bytes/lines.ts';
import type { Encoding } from '../../formats/types.ts';
import { CUT, JOINED, lengthOf } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import type { Silver } from '../../training/request.ts';

const chance = z.number().min(0).max(1);
const record = z.object({
  text: z.string(),
  cuts: z.array(chance).optional(),
  tags: z.array(z.partialRecord(z.enum(['B', 'M', 'I', 'E', 'S']), chance)).optional(),
});

const MALFORMED: Message = {
  en: 'The line must be like {"text": "猫だ", "cuts": [0.98]} or {"text": "猫だ", "tags": [{"S": 0.9, "B": 0.1}, {"S": 0.9, "E": 0.1}]}, with probabilities from 0 to 1. Correct it.',
  ja: '{"text": "猫だ", "cuts": [0.98]} か {"text": "猫だ", "tags": [{"S": 0.9, "B": 0.1}, {"S": 0.9, "E": 0.1}]} の形で、確率は 0 から 1 で書いてください。',
};
const MISCOUNTED: Message = {
  en: '"cuts" needs one number for each gap between code points, and "tags" one distribution for each code point. Correct the line.',
  ja: '"cuts" は文字（コードポイント）の間ごとに 1 つ、"tags" は文字ごとに 1 つ必要です。この行を直してください。',
};

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** Whether a file's first line has distributions, and so is not that of a corpus. */
export function holdsDistributions(path: string, encoding?: Encoding): boolean {
  for (const line of readLines(path, { encoding, onProblem: () => {} })) {
    if (line.trim())
      return /^\s*\{/.test(line) && /"(cuts|tags)"\s*:/.test(line) && !/"words"\s*:/.test(line);
  }
  return false;
}

export function* readDistributions(path: string, encoding?: Encoding): Generator<Silver> {
  let line = 0;
  for (const json of readLines(path, { encoding })) {
    line++;
    if (!json.trim()) continue;
    const { text = '', cuts, tags } = record.safeParse(parseJson(json)).data ?? {};
    // A word starts at the next character, whether or not the teacher has a tag S.
    const given = cuts ?? tags?.slice(1).map(({ B = 0, S = 0 }) => Math.min(1, B + S));
    if (!given) throw problemError({ path, line, text: MALFORMED });
    if (given.length !== Math.max(0, lengthOf(text) - 1))
      throw problemError({ path, line, text: MISCOUNTED });
    yield {
      text,
      gaps: given.map((cut) => (cut >= 0.5 ? CUT : JOINED)).join(''),
      chances: Uint8Array.from(given, (cut) => Math.round(255 * cut)),
    };
  }
}
