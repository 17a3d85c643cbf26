/** Gives undefined if `work` fails. It is for what may be gone, or closed to this user, and can be done without. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
