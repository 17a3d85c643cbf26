// Keeps data in the browser for a later launch. That may be on another port, where localStorage would be empty,
// but cookies ignore ports. Each piece has a path of its own, so that no ordinary request carries it.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { post } from './client.ts';

const INDEX = 'kireme-lot-';
const PIECE = 3800;
/** Browsers keep some 150 cookies for a host, and the token's must not be pushed out. */
const MOST_PIECES = 50;
const DAY = 86_400;
const KEPT = 365 * DAY;
const TAKEN = 'taken';

const own = Math.random().toString(36).slice(2);

function setCookie(name: string, value: string, path: string, seconds: number): void {
  document.cookie = `${name}=${value}; Path=${path}; Max-Age=${seconds}; SameSite=Strict`;
}

/** What each window has parked: `PIECES.VERSION`, or `taken.VERSION` once another has collected it. */
const lots = () =>
  document.cookie
    .split('; ')
    .filter((cookie) => cookie.startsWith(INDEX))
    .map((cookie) => {
      const [lot, pieces, version] = cookie.slice(INDEX.length).split(/[=.]/);
      return { lot, taken: pieces === TAKEN, pieces: +pieces || 0, version };
    });

const find = (lot: string) => lots().find((other) => other.lot === lot);

function putPieces(lot: string, pieces: string[]): void {
  for (let i = 0; i < Math.max(pieces.length, find(lot)?.pieces ?? 0); i++)
    setCookie('kireme-parked', pieces[i] ?? '', `/api/parked/${lot}/${i}`, pieces[i] ? KEPT : 0);
}

/** Replaces what this window has parked. False if it is too large, and then what was parked before stays. */
export function park(data: unknown, version: string): boolean {
  const packed = btoa(strFromU8(deflateSync(strToU8(JSON.stringify(data))), true));
  const pieces = packed.match(new RegExp(`.{1,${PIECE}}`, 'g'))!;
  if (pieces.length > MOST_PIECES) return false;
  putPieces(own, pieces);
  setCookie(INDEX + own, `${pieces.length}.${version}`, '/', KEPT);
  return true;
}

export function unpark(): void {
  putPieces(own, []);
  setCookie(INDEX + own, '', '/', 0);
}

/** The version of this window's data that another window has collected, if one has. */
export function collectedVersion(): string | undefined {
  const lot = find(own);
  return lot?.taken ? lot.version : undefined;
}

/** Hands over what other windows have parked. It is cleared only if `take` accepts it. */
export async function collect<Data>(take: (data: Data) => boolean): Promise<void> {
  for (const { lot, pieces, version, taken } of lots()) {
    if (lot === own || taken) continue;
    const parts = await Promise.all(
      Array.from({ length: pieces }, (_, i) => post<string | null>(`parked/${lot}/${i}`, '')),
    );
    const now = find(lot);
    // That window has parked more meanwhile.
    if (now && now.version !== version) return collect(take);
    if (parts.includes(null) || !now || now.taken) continue;
    if (!take(JSON.parse(strFromU8(inflateSync(strToU8(atob(parts.join('')), true)))) as Data)) continue;
    putPieces(lot, []);
    setCookie(INDEX + lot, `${TAKEN}.${version}`, '/', DAY);
  }
}
