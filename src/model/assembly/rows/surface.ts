// The word whose rows are being drafted, and the edits that tables make of it.
import { isShared, typeOf } from '../base/characters';
import { writeCode } from '../base/utf8';
import { extended, Kind, Reader, withCells } from './tables';
import { copied, startOf, hashOf, inScript, joined, NONE, Script, spelled, withoutLast } from './texts';

/** What an edit starts from. */
enum Source {
  Spelling,
  Hiragana,
  Katakana,
  Reading,
  Nothing,
}

const SOURCES: u32 = 5;
const LENGTHENED: u32 = 127;

/** Katakana with ー in the places that `marks` has a bit for. */
function lengthened(reading: u64, marks: u32): u64 {
  const text = copied(reading);
  for (; marks; marks &= marks - 1) writeCode(startOf(text) + 3 * ctz(marks), 0x30fc);
  return text;
}

export class Surface {
  text: u64 = 0;
  cells: usize = 0;
  length: i32 = 0;
  private hiragana: u64 = 0;
  private katakana: u64 = 0;

  set(text: u64, cells: usize, length: i32): void {
    this.text = text;
    this.cells = cells;
    this.length = length;
    this.hiragana = this.katakana = 0;
  }

  /** Characters beyond the basic plane share their cells, so a word that has one is told only by its bytes. */
  private sharesCells(): bool {
    for (let i = 0; i < this.length; i++) if (isShared(this.characterAt(i))) return true;
    return false;
  }

  key(): u64 {
    const key = withCells(Kind.Word, this.cells, this.length);
    return this.sharesCells() ? extended(key, hashOf(this.text)) : key;
  }

  cellsFrom(index: i32): usize {
    return this.cells + ((<usize>index) << 2);
  }

  /** 0 outside the word, as is the type. */
  characterAt(index: i32): u32 {
    return <u32>index < <u32>this.length ? load<u16>(this.cellsFrom(index)) : 0;
  }

  typeAt(index: i32): i32 {
    return <u32>index < <u32>this.length ? typeOf(load<u32>(this.cellsFrom(index))) : 0;
  }

  /** Its characters in their compatibility forms, with kana in one script. */
  inKana(script: Script): u64 {
    if (script === Script.Katakana) return this.katakana || (this.katakana = this.spelledIn(script));
    return this.hiragana || (this.hiragana = this.spelledIn(Script.Hiragana));
  }

  private spelledIn(script: Script): u64 {
    return this.sharesCells() ? inScript(script, this.text) : spelled(script, this.cells, this.length);
  }

  /**
   * Reads an edit, as src/model/rows/edits.ts writes it.
   * @param ending How many of the word's last characters are not part of the stem that the edit is of.
   */
  edited(reader: Reader, ending: i32, reading: u64): u64 {
    const head = reader.byte();
    if (!head) return 0;
    if (head === LENGTHENED) return lengthened(reading, reader.number());
    const source = ((head & 0x7f) - 1) % SOURCES;
    const dropped = <i32>(((head & 0x7f) - 1) / SOURCES);
    let stem = NONE;
    if (source === Source.Spelling) stem = withoutLast(this.text, dropped + ending);
    else if (source === Source.Reading) stem = withoutLast(reading, dropped);
    else if (source !== Source.Nothing) stem = withoutLast(this.inKana(source), dropped + ending);
    return head & 0x80 ? joined(stem, reader.literal()) : stem;
  }

  passOver(reader: Reader): void {
    const head = reader.byte();
    if (head === LENGTHENED) reader.number();
    else if (head & 0x80) reader.skip();
  }
}

export const surface = new Surface();
