import { UNSPELLABLE_ATTRIBUTE } from '../../formats/common/unwritable.ts';
import { FORMATS } from '../../formats/corpora/registry.ts';
import type { FormatName } from '../../formats/types.ts';
import type { Engine } from '../../model/engine.ts';
import { LineWriter } from '../../model/line-writer.ts';
import type { Segmenter } from './batch.ts';

/** Gives each batch one result: the lines of its texts' words, for an export to put its own comments between. */
export function apart(engine: Engine, format: FormatName): Segmenter {
  const template = FORMATS[format].template!(engine.info.standard, engine.fields)!;
  const writer = new LineWriter(engine, { ...template, start: [] });
  return ({ lines }) => {
    const before = writer.dropped;
    const { bytes, ...index } = writer.apart(lines);
    return [{ bytes, index, losses: writer.dropped > before ? [UNSPELLABLE_ATTRIBUTE] : [] }];
  };
}
