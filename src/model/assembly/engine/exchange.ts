// Where a host leaves its texts, and finds the results.
import { Buffer, hasRoom } from '../base/memory';
import { Output } from '../base/output';
import { Status } from '../base/status';
import { startTexts } from '../cutting/decoder';

/** UTF-8 never has this byte. */
const END_OF_TEXT: u32 = 0xff;

const given = new Buffer();
export const output = new Output();

/** Room for `size` bytes, or 0 if there is none. It stays where it is until more is asked for. */
export function input(size: usize): usize {
  return size < given.capacity || (size < 1 << 28 && hasRoom(2 * size)) ? given.reserve(size) : 0;
}

/** Reads the texts in the first `size` bytes of the input. */
export function readInput(size: usize): Status {
  return size < given.capacity ? startTexts(given.at, size, END_OF_TEXT) : Status.BadCall;
}

export function outputAt(): usize {
  return output.at;
}

export function outputSize(): usize {
  return output.size;
}
