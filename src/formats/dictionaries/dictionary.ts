// A dictionary as a model takes it: each word with a class and a cost for the cuts, and with its fields.
import { parse } from 'node:path';
import { LONGEST_WORD } from '../../model/lexicon.ts';
import { DictionaryPacker } from '../../model/rows/dictionary.ts';
import type { DictionaryEntries } from '../../model/types.ts';
import type { Message } from '../../text/message.ts';
import { readEntries } from './read.ts';
import { dictionaryNotes } from './report.ts';

export interface Dictionary extends DictionaryEntries {
  /** How each file was read, and what was left out. */
  notes: Message[];
}

export function readDictionary(paths: readonly string[]): Dictionary {
  const surfaces: string[] = [];
  const classes: number[] = [];
  const costs: number[] = [];
  const numbers = new Map<string, number>();
  const packer = new DictionaryPacker();
  let source = { file: '', name: '' };
  const reports = readEntries(paths, { longest: LONGEST_WORD }, (entry, file) => {
    const fields = entry.fields();
    const { word, cost = NaN, className = fields.pos } = entry;
    packer.add(word, fields, entry);
    if (file !== source.file) source = { file, name: parse(file).name };
    // The file is part of the class, since words that were collected automatically deserve less trust.
    const name = className && `${className} (${source.name})`;
    if (name && !numbers.has(name)) numbers.set(name, numbers.size);
    // A slice would keep the whole chunk of the file alive; the round trip through an array copies it.
    surfaces.push(word.length < 13 ? word : word.split('').join(''));
    costs.push(cost);
    classes.push(name ? numbers.get(name)! : -1);
  });
  return {
    surfaces,
    classes: Int32Array.from(classes),
    costs: Float32Array.from(costs),
    classNames: [...numbers.keys()],
    table: packer.finish(),
    notes: dictionaryNotes(reports),
  };
}
