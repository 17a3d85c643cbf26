import { Buffer, copyShort } from './memory';

/** Bytes that are written one after another. */
export class Output extends Buffer {
  size: usize = 0;

  /** Makes room for so many more bytes, and returns where they go. */
  @inline
  room(size: usize): usize {
    return this.reserve(this.size + size, this.size) + this.size;
  }

  /** The same, and counts them as written. */
  @inline
  take(size: usize): usize {
    const to = this.room(size);
    this.size += size;
    return to;
  }

  @inline
  addByte(byte: u32): void {
    store<u8>(this.take(1), byte);
  }

  @inline
  add(from: usize, size: usize): void {
    copyShort(this.take(size), from, size);
  }

  addAscii(text: string): void {
    for (let i = 0; i < text.length; i++) this.addByte(text.charCodeAt(i));
  }

  @inline
  addInteger(value: i32): void {
    store<i32>(this.take(4), value);
  }

  addDigits(value: u32): void {
    if (value > 9) this.addDigits(value / 10);
    this.addByte(48 + (value % 10));
  }

  /** Adds UTF-8 as a JSON string. */
  addQuoted(from: usize, size: usize): void {
    this.addByte(34);
    for (const end = from + size; from < end; from++) {
      const byte = <u32>load<u8>(from);
      if (byte >= 32 && byte !== 34 && byte !== 92) this.addByte(byte);
      else {
        this.addAscii('\\u00');
        this.addByte(48 + (byte >> 4));
        this.addByte('0123456789abcdef'.charCodeAt(byte & 15));
      }
    }
    this.addByte(34);
  }
}
