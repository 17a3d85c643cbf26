import { hashText } from '../../text/random.ts';

const NAME_LENGTH = 60;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])$/i;

/** A file name for an id, valid on every system: no separators, dots, device names or excess length. */
export function safeName(id: string): string {
  const plain = id.normalize('NFC').replace(/[^\p{L}\p{N}_-]/gu, '_');
  const name = [...plain].slice(0, NAME_LENGTH - 10).join('');
  return !name || WINDOWS_DEVICE.test(name) ? `${name}_` : name;
}

/** An id in ASCII letters, digits, `-` and `_`. What had to be replaced is told apart by a hash. */
export const asciiName = (id: string): string =>
  /^[\w-]+$/.test(id) ? id : `${id.replace(/[^\w-]+/g, '_').slice(0, 30)}_${hashText(id).toString(36)}`;

/** Hands out names that differ even where case does not count. */
export class UniqueNames {
  private readonly taken = new Map<string, number>();

  /** The name itself if it is free, else with `_2`, `_3` and so on. */
  claim(name: string): string {
    const key = name.toUpperCase().toLowerCase();
    const uses = this.taken.get(key) ?? 0;
    this.taken.set(key, uses + 1);
    return uses ? this.claim(`${name}_${uses + 1}`) : name;
  }
}
