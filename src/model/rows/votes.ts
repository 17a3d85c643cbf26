/** Adds up weights under a pair of names. */
export class Votes<Name, Value> extends Map<Name, Map<string, { value: Value; weight: number }>> {
  add(name: Name, choice: string, value: Value, weight: number): void {
    let choices = this.get(name);
    if (!choices) this.set(name, (choices = new Map()));
    const earlier = choices.get(choice);
    if (earlier) earlier.weight += weight;
    else choices.set(choice, { value, weight });
  }

  /** The heaviest first. */
  ranked(name: Name): { value: Value; weight: number }[] {
    return [...(this.get(name)?.values() ?? [])].sort((a, b) => b.weight - a.weight);
  }
}
