// What the inputs of several routes are made of.
import { resolve } from 'node:path';
import { z } from 'zod';
import { LABEL_LIMIT } from '../text/corpus.ts';
import { refuseIfTaken } from '../whole-file.ts';

export const nothing = z.object({});
export const id = z.int().positive();
export const path = z.string().min(1).max(4096);
/** A short piece of the user's text: a word, a tag or a name. */
export const label = z.string().min(1).max(LABEL_LIMIT);
export const count = z.int().nonnegative();
export const gaps = z.string().regex(/^[|?-]*$/);
export const seed = z.int32().nonnegative();

/** Where the save dialog puts a file. */
export const place = z.object({ folder: path, name: label });

export const fileAt = ({ folder, name }: z.infer<typeof place>, extension: string): string =>
  resolve(folder, name.endsWith(extension) ? name : name + extension);

export function newFileAt(where: z.infer<typeof place>, extension: string): string {
  const file = fileAt(where, extension);
  refuseIfTaken(file);
  return file;
}
