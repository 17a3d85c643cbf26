// Spells a word's lines by a template. src/text/line-template.ts describes the pieces.
import { bytesAt, firstItem, isText, member, nextItem, textAt } from '../base/json';
import { Output } from '../base/output';
import { codeAt, findByte, sizeOfCode } from '../base/utf8';
import { Word } from '../base/words';
import { FIELD_NAMES, TAGS, valueOf } from './stages';

export enum Kind {
  Literal,
  Value,
  Number,
  Tags,
  Flag,
  UnlessLast,
  Separator,
  Id,
  Text,
  UnknownGaps,
}

const SURFACE = -1;

export function addBytes(to: Output, bytes: ArrayBuffer): void {
  to.add(changetype<usize>(bytes), bytes.byteLength);
}

export class Piece {
  kind: Kind = Kind.Literal;
  field: i32 = SURFACE;
  isCsv: bool = false;
  /** Whether the host's answer about the tags has an item for it. */
  asksHost: bool = false;
  /** A literal, what precedes a value, a flag's `B`, or a separator. */
  text: ArrayBuffer;
  /** What follows a value, or a flag's `I`. */
  after: ArrayBuffer;
  none: ArrayBuffer;

  /** In the JSON, `true` stands for a function. */
  constructor(json: usize) {
    const object: usize = load<u8>(json) === 34 ? 0 : json;
    this.text = bytesAt(
      member(object, 'before') ||
        member(object, 'B') ||
        member(object, 'unlessLast') ||
        member(object, 'separator') ||
        json,
    );
    this.after = bytesAt(member(object, 'after') || member(object, 'I'));
    this.none = bytesAt(member(object, 'none'));
    this.isCsv = member(object, 'csv') !== 0;
    this.asksHost = (member(object, 'tags') || member(object, 'surfaceIf')) !== 0;
    this.field = FIELD_NAMES.indexOf(textAt(member(object, 'value') || member(object, 'flag')));
    this.kind = kindOf(object);
  }
}

function kindOf(object: usize): Kind {
  if (member(object, 'value')) return isText(member(object, 'value'), 'number') ? Kind.Number : Kind.Value;
  if (member(object, 'tags')) return Kind.Tags;
  if (member(object, 'flag')) return Kind.Flag;
  if (member(object, 'unlessLast')) return Kind.UnlessLast;
  if (member(object, 'separator')) return Kind.Separator;
  const part = member(object, 'sentence');
  if (!part) return Kind.Literal;
  return isText(part, 'id') ? Kind.Id : isText(part, 'text') ? Kind.Text : Kind.UnknownGaps;
}

function piecesIn(array: usize): Piece[] {
  const pieces: Piece[] = [];
  for (let item = firstItem(array); item; item = nextItem(item)) pieces.push(new Piece(item));
  return pieces;
}

function isAscii(at: usize, end: usize): bool {
  while (at < end && <u32>load<u8>(at) - 32 < 95) at++;
  return at === end;
}

export class Template {
  start: Piece[];
  end: ArrayBuffer;
  /** What a blank line becomes. */
  blank: ArrayBuffer;
  /** Null where a space is spelled as any word is. */
  space: ArrayBuffer | null;
  /** The fields that it has a place for. */
  fields: u32 = 0;
  /** Whether the last word before a space or the end is spelled differently. */
  marksLast: bool = false;
  /** How many values were left out for a reserved character. */
  dropped: i32 = 0;
  /** What `spell` wrote, and where in it the word's number goes; -1 for nowhere. */
  line: Output = new Output();
  numberAt: i32 = -1;
  private word: Piece[];
  /** A bit for each reserved code point of the basic plane. */
  private reserved: StaticArray<u32> = new StaticArray<u32>(0x10000 >> 5);

  constructor(json: usize) {
    this.start = piecesIn(member(json, 'start'));
    this.word = piecesIn(member(json, 'word'));
    this.end = bytesAt(member(json, 'end'));
    this.blank = bytesAt(member(json, 'blank'));
    this.space = member(json, 'space') ? bytesAt(member(json, 'space')) : null;
    const reserved = textAt(member(json, 'reserved'));
    for (let i = 0; i < reserved.length; i++)
      this.reserved[reserved.charCodeAt(i) >> 5] |= 1 << reserved.charCodeAt(i);
    for (let i = 0; i < this.word.length; i++) {
      const piece = this.word[i];
      if (piece.field !== SURFACE) this.fields |= 1 << piece.field;
      if (piece.asksHost) this.fields |= TAGS;
      if (piece.kind === Kind.UnlessLast) this.marksLast = true;
    }
  }

  /** A field's value, unless the format cannot spell it. */
  spellable(word: Word, field: i32): u64 {
    const value = valueOf(word, field);
    for (let at = <usize>value, end = at + <usize>(value >> 32); at < end; at += sizeOfCode(codeAt(at))) {
      const code = codeAt(at);
      if (code > 0xffff || !((unchecked(this.reserved[code >> 5]) >> code) & 1)) continue;
      this.dropped++;
      return 0;
    }
    return value;
  }

  /** `answers` has what the host said of the word's tags: a text for each piece that asks, empty for false. */
  spell(word: Word, answers: ArrayBuffer[], isLast: bool): void {
    const line = this.line;
    line.size = 0;
    for (let i = 0, asked = 0; i < this.word.length; i++) {
      const piece = unchecked(this.word[i]);
      const kind = piece.kind;
      if (kind === Kind.Literal || (kind === Kind.UnlessLast && !isLast)) addBytes(line, piece.text);
      else if (kind === Kind.Tags) addBytes(line, answers[asked++]);
      else if (kind === Kind.Value)
        this.addValue(piece, word, piece.asksHost && answers[asked++].byteLength > 0);
      else if (kind === Kind.Number) this.numberAt = <i32>line.size;
      else if (kind === Kind.Flag) {
        const flag = valueOf(word, piece.field);
        if (flag >> 32) addBytes(line, load<u8>(<usize>flag) === 66 ? piece.text : piece.after);
      } else if (kind === Kind.Separator) {
        const size = <usize>piece.text.byteLength;
        const isThere =
          line.size >= size &&
          !memory.compare(line.at + line.size - size, changetype<usize>(piece.text), size);
        if (isThere) line.size -= size;
        else addBytes(line, piece.none);
      }
    }
  }

  private addValue(piece: Piece, word: Word, takesSurface: bool): void {
    const line = this.line;
    const surface = ((<u64>word.size) << 32) | word.text;
    let value = piece.field === SURFACE ? surface : this.spellable(word, piece.field);
    if (!(value >> 32)) return addBytes(line, piece.none);
    if (takesSurface || (piece.asksHost && isAscii(word.text, word.text + word.size))) value = surface;
    const at = <usize>value;
    const end = at + <usize>(value >> 32);
    addBytes(line, piece.text);
    if (piece.isCsv && min(findByte(at, end, 34), findByte(at, end, 44)) < end) {
      line.addByte(34);
      for (let from = at; from < end; from++) {
        if (load<u8>(from) === 34) line.addByte(34);
        line.addByte(load<u8>(from));
      }
      line.addByte(34);
    } else line.add(at, end - at);
    addBytes(line, piece.after);
  }
}
