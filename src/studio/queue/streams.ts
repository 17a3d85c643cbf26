export function* filter<T>(items: Iterable<T>, keep: (item: T) => boolean): Generator<T> {
  for (const item of items) if (keep(item)) yield item;
}

/** Leaves the rest of `source` for a later call. */
export function take<T>(source: Iterator<T>, count: number): T[] {
  const taken: T[] = [];
  for (let next; taken.length < count && !(next = source.next()).done;) taken.push(next.value);
  return taken;
}
