/** A set of keys (see `keyOf`) that changes a key at a time. A lexicon is smaller, but can only be built whole. */
export class WordTrie {
  /** An open hash table of edges, each a parent, a label and a child. The root is node 0, so no child is. */
  private edges = new Int32Array(3 * 2 ** 10);
  /** For each node, how many words end there: ＰＣ and PC have one key. */
  private readonly ends = [0];

  /** The node that a character leads to, or 0. */
  follow(node: number, label: number): number {
    return this.edges[this.placeOf(node, label) + 2];
  }

  endsWord(node: number): boolean {
    return this.ends[node] > 0;
  }

  /** Counts a word in, or with -1 out. */
  count(key: string, change: 1 | -1): void {
    let node = 0;
    for (let i = 0; i < key.length; i++) {
      const label = key.charCodeAt(i);
      node = this.follow(node, label) || this.addChild(node, label);
    }
    this.ends[node] += change;
  }

  private placeOf(node: number, label: number): number {
    const { edges } = this;
    const slots = edges.length / 3;
    let slot = Math.imul(Math.imul(node, 0x9e3779b1) ^ label, 0x7feb352d) >>> (Math.clz32(slots) + 1);
    while (edges[3 * slot + 2] && (edges[3 * slot] !== node || edges[3 * slot + 1] !== label))
      slot = (slot + 1) & (slots - 1);
    return 3 * slot;
  }

  private addChild(node: number, label: number): number {
    const old = this.edges;
    if (6 * this.ends.length > old.length) {
      this.edges = new Int32Array(2 * old.length);
      for (let at = 0; at < old.length; at += 3)
        if (old[at + 2]) this.link(old[at], old[at + 1], old[at + 2]);
    }
    const child = this.ends.push(0) - 1;
    this.link(node, label, child);
    return child;
  }

  private link(node: number, label: number, child: number): void {
    const at = this.placeOf(node, label);
    this.edges[at] = node;
    this.edges[at + 1] = label;
    this.edges[at + 2] = child;
  }
}
