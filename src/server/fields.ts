// What the inputs of several routes are made of.
import { AsyncLocalStorage } from 'node:async_hooks';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { checkDestination, type Destination, type OutputKind } from '../destination.ts';
import { projectsFolder } from '../folders.ts';
import { expandHome } from '../home.ts';
import { FIELD_NAMES, LABEL_LIMIT } from '../text/corpus.ts';
import { checkFileName } from '../text/file-name.ts';
import { GROUP_NAMES, inGroupOrder } from '../text/standard-fields.ts';

export const nothing = z.object({});
export const id = z.int().positive();
/** A short piece of the user's text: a word, a tag or a name. */
export const label = z.string().min(1).max(LABEL_LIMIT);
export const count = z.int().nonnegative();
export const gaps = z.string().regex(/^[|?-]*$/);
export const fieldGroups = z.array(z.enum(GROUP_NAMES)).transform(inGroupOrder);
/** Some of a word's fields. An empty value takes one away. */
export const wordFields = z.partialRecord(z.enum(FIELD_NAMES), z.string().max(LABEL_LIMIT));
export const seed = z.int32().nonnegative();

const baseFolder = new AsyncLocalStorage<string>();

/** Reads a route's input. Its relative paths start from the open project's folder, as the server's own means nothing on screen. */
export const parseInput = <Input extends z.ZodType>(input: Input, value: unknown, project?: string) =>
  baseFolder.run(project ? dirname(project) : projectsFolder(), () => input.safeParse(value));

const typedPath = z.string().min(1).max(4096);
/** Windows's "Copy as path" puts quotes around it. */
const absolute = (typed: string) =>
  resolve(baseFolder.getStore() ?? projectsFolder(), expandHome(typed.replace(/^"(.+)"$/, '$1')));

/** A path as it is typed on screen. The route gets it absolute. */
export const path = typedPath.transform(absolute);
/** A model file's path, or a name for a model that the project has. */
export const modelSource = typedPath.transform((typed) =>
  /^(scratch|starter|current|(run|import):\d+)$/.test(typed) ? typed : absolute(typed),
);

/** Where the save dialog puts a file. */
export const place = z.object({ folder: path, name: label, overwrite: z.boolean().optional() });
export type Place = z.output<typeof place>;

/** The extension is added if it is missing. */
export function fileAt({ folder, name }: Place, extension: string): string {
  checkFileName(name);
  return resolve(folder, name.toLowerCase().endsWith(extension) ? name : name + extension);
}

/** Fails at once where the file may not go, so that the dialog can ask before any job starts. */
export function destinationAt(where: Place, extension: string, kind?: OutputKind): Destination {
  const destination = { out: fileAt(where, extension), overwrite: where.overwrite };
  checkDestination(destination, kind);
  return destination;
}
