// A linear model that chooses among a few options. Its weights are bytes, in a table whose size is a power of two.
// An option's score is the sum of the weights at (feature + offset) & mask, where a feature is a hash of the context
// and the offset stands for the option. Small offsets keep the options of a feature in one cache line.

/** A weight of this size is one unit of log probability. */
export const WEIGHT_SCALE: i32 = 16;

/** Adds a value to a hash. */
export function mix(hash: u32, value: u32): u32 {
  const mixed = (rotl<u32>(hash, 13) ^ value) * 0x9e3779b1;
  return mixed ^ (mixed >>> 15);
}

export function weightAt(weights: usize, mask: u32, index: u32): i32 {
  return <i32>load<i8>(weights + <usize>(index & mask));
}

/** The score of one option under `count` features. */
export function sumWeights(weights: usize, mask: u32, features: usize, count: i32, offset: u32): i32 {
  let sum = 0;
  for (const end = features + ((<usize>count) << 2); features < end; features += 4)
    sum += weightAt(weights, mask, load<u32>(features) + offset);
  return sum;
}

/** Each change is an index in its upper 24 bits and the new weight in its lowest 8. */
export function applyChanges(weights: usize, mask: u32, changes: usize, size: usize): void {
  for (const end = changes + size; changes < end; changes += 4) {
    const change = load<u32>(changes);
    store<u8>(weights + <usize>((change >>> 8) & mask), <u8>change);
  }
}

// For training, decisions are recorded in the layout that training/linear/learner.ts describes.

let recordAt: usize = 0;
let decision: usize = 0;

/** The caller sees to it that there is room. */
export function startRecording(at: usize): void {
  recordAt = at;
}

/** Ends the recording, and returns where it ends. */
export function stopRecording(): usize {
  const end = recordAt;
  recordAt = 0;
  return end;
}

export function isRecording(): bool {
  return recordAt !== 0;
}

export function record(value: u32): void {
  store<u32>(recordAt, value);
  recordAt += 4;
}

/** Then `record` for each option whether it is right, and then its groups. */
export function recordDecision(options: i32): void {
  decision = recordAt;
  record(options);
  record(0);
}

/** Then `record` each option's offset. A feature of the option alone is the offset in a group whose one feature is 0. */
export function recordGroup(kind: i32, features: usize, count: i32): void {
  store<i32>(decision, load<i32>(decision, 4) + 1, 4);
  record(kind);
  record(count);
  memory.copy(recordAt, features, (<usize>count) << 2);
  recordAt += (<usize>count) << 2;
}
