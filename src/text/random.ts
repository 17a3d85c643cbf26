/** A quick 53-bit hash that is the same on every platform and in every release. Not cryptographic. */
export function hashText(text: string, seed = 0): number {
  let low = 0x811c9dc5 ^ seed;
  let high = 0x9e3779b9 ^ seed;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ unit, 0x85ebca6b);
  }
  return (scramble(high ^ scramble(low)) >>> 11) * 2 ** 32 + scramble(low + high);
}

/** MurmurHash3's finaliser. */
function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

/** A stable place in [0, 1) for a key. */
export const hashFraction = (key: string, seed = 0): number => hashText(key, seed) / 2 ** 53;

/** Gives numbers in [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  let state = scramble(seed);
  return () => scramble((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

/** Shuffles in place. */
export function shuffle<T extends { length: number; [index: number]: unknown }>(items: T, random: Random): T {
  const slots: { [index: number]: unknown } = items;
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [slots[i], slots[j]] = [slots[j], slots[i]];
  }
  return items;
}
