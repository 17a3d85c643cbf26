import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { type Destination, saveFile } from '../../destination.ts';
import { isProjectFile } from '../../project-files.ts';
import { byField, SPLITS, STANDARDS } from '../../text/corpus.ts';
import { lengthOf } from '../../text/gaps.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import { GROUP_NAMES } from '../../text/standard-fields.ts';

// Either file is eight bytes of magic, a byte for the version, the SHA-256 of the rest, and gzipped JSON.

const MAGIC = { packet: 'KIREMEPK', answers: 'KIREMEAN' };
/** Version 1 had no larger units, and did not say what its project annotates. */
const VERSION = 2;
const BODY = 8 + 1 + 32;
const LIMIT = 400 << 20;

const gaps = z
  .string()
  .regex(/^[|?-]*$/)
  .nullable();
const field = z.string().optional();
const attributes = z.array(
  z.object({
    start: z.int().nonnegative(),
    end: z.int().positive(),
    ...byField(() => field),
  }),
);
const sentence = z.object({ uid: z.string(), text: z.string().min(1), gaps, attributes });
const fits = (text: string, marks: string | null) => marks === null || marks.length === lengthOf(text) - 1;
const isWhole = ({ text, gaps, attributes }: z.infer<typeof sentence>) =>
  fits(text, gaps) && attributes.every(({ start, end }) => start < end && end <= lengthOf(text));

const named = z.object({ uid: z.string(), name: z.string().min(1) });
const label = z.object({ uid: z.string(), project: named, person: named });
const model = z.int().nonnegative().nullable();

const SCHEMAS = {
  packet: z.object({
    label,
    standard: z.enum(STANDARDS),
    annotates: z.array(z.enum(GROUP_NAMES)).optional(),
    importedCuts: z.boolean().default(true),
    assistHeldOut: z.boolean(),
    learnAsYouGo: z.boolean(),
    guidelines: z.string(),
    tagSet: z.array(z.string()).nullable(),
    words: z.array(
      z.object({
        word: z.string(),
        pos: field,
        reading: field,
        lemma: field,
        conjugationType: field,
        heldOut: z.boolean().optional(),
      }),
    ),
    /** In base64. `latest` and `frozen` index them. */
    models: z.array(z.string()),
    latest: model,
    frozen: model,
    /** Each is a run of sentences that follow one another. `gaps` and `attributes` are the person's own, and the rest an analyser's. */
    documents: z.array(
      z.object({
        title: z.string(),
        sentences: z.array(
          sentence
            .extend({ split: z.enum(SPLITS), suggestion: gaps, suggestedFields: attributes.default([]) })
            .refine(
              (one) =>
                isWhole(one) && isWhole({ ...one, gaps: one.suggestion, attributes: one.suggestedFields }),
            ),
        ),
      }),
    ),
  }),
  answers: z.object({
    label,
    /** The project that the packet was opened as. A packet may be opened more than once. */
    copy: z.string(),
    sentences: z.array(
      sentence
        .extend({
          stamp: z.string(),
          assisted: z.boolean(),
          skipped: z.boolean(),
          note: z.string().nullable(),
        })
        .refine(isWhole),
    ),
  }),
};

type Kind = keyof typeof SCHEMAS;
export type Packet = z.infer<typeof SCHEMAS.packet>;
export type Answers = z.infer<typeof SCHEMAS.answers>;

const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest();

export const refusal = (path: string, text: Message): KiremeError => new KiremeError(located(path, text));

export const DAMAGED: Message = {
  en: 'This file is damaged or incomplete, so nothing was changed. Ask for it to be sent again.',
  ja: 'ファイルが壊れているか、途中で切れています。何も変更していません。もう一度送ってもらってください。',
};
const NO_PACKET: Message = {
  en: 'This is not a Kireme packet. Name a .kpacket file to work on, or a .kanswers file to merge.',
  ja: 'Kireme のパケットではありません。作業するには .kpacket、統合するには .kanswers ファイルを指定してください。',
};
const OTHER_KIND: Record<Kind, Message> = {
  packet: {
    en: "These are a packet's answers. Merge them into the lead's project.",
    ja: 'これはパケットの回答です。リーダーのプロジェクトに統合してください。',
  },
  answers: {
    en: 'This is the packet as it went out, with no answers. Ask the annotator to save their answers and send that file.',
    ja: 'これは渡したままのパケットで、回答が入っていません。作業者に回答を保存して送ってもらってください。',
  },
};
const NEWER: Message = {
  en: 'This file was made by a newer Kireme, or is damaged. Update Kireme to open it.',
  ja: '新しい版の Kireme で作られたファイルか、壊れたファイルです。Kireme を更新してから開いてください。',
};

function kindOf(path: string): Kind | undefined {
  if (!statSync(path).isFile() || isProjectFile(path)) return undefined;
  const [file, head] = [openSync(path, 'r'), Buffer.alloc(8)];
  readSync(file, head);
  closeSync(file);
  return (['packet', 'answers'] as const).find((kind) => MAGIC[kind] === head.toString('latin1'));
}

export function readPacketFile<K extends Kind>(path: string, kind: K): z.infer<(typeof SCHEMAS)[K]> {
  const found = kindOf(path);
  if (found !== kind) throw refusal(path, found ? OTHER_KIND[kind] : NO_PACKET);
  if (statSync(path).size > LIMIT) throw refusal(path, DAMAGED);
  const bytes = readFileSync(path);
  if (bytes[8] > VERSION) throw refusal(path, NEWER);
  const body = bytes.subarray(BODY);
  if (!bytes[8] || !sha256(body).equals(bytes.subarray(9, BODY))) throw refusal(path, DAMAGED);
  try {
    const content: unknown = JSON.parse(gunzipSync(body, { maxOutputLength: LIMIT }).toString());
    return SCHEMAS[kind].parse(content) as z.infer<(typeof SCHEMAS)[K]>;
  } catch {
    throw refusal(path, DAMAGED);
  }
}

export function writePacketFile<K extends Kind>(
  destination: Destination,
  kind: K,
  content: z.infer<(typeof SCHEMAS)[K]>,
): void {
  const body = gzipSync(JSON.stringify(content), { level: 1 });
  saveFile(destination, Buffer.concat([Buffer.from(MAGIC[kind]), Buffer.of(VERSION), sha256(body), body]));
}
