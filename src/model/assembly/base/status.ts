/** What a call of the engine returns in place of a count. src/model/status.ts has the message for each. */
export enum Status {
  Ok = 0,
  NotAModel = -1,
  Truncated = -2,
  Damaged = -3,
  Newer = -4,
  LanguageModel = -5,
  /** The network is one that the host must run. */
  NeedsHost = -6,
  NoTags = -7,
  NotUtf8 = -8,
  TooLarge = -9,
  /** The calls came in the wrong order, or an argument does not fit. */
  BadCall = -10,
}
