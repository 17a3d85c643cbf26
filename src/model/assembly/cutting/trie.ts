import { allocate, Buffer } from '../base/memory';

const FIRST_BITS = 10;

/** A count for each string of labels. A lexicon is smaller, but can only be built whole. */
export class Trie {
  /** An open hash table of edges, each a parent, a label and a child. The root is node 0, so no child is. */
  private edges: usize = allocate(12 << FIRST_BITS);
  private bits: i32 = FIRST_BITS;
  private counts: Buffer = new Buffer();
  private nodes: i32 = 1;

  clear(): void {
    memory.fill(this.edges, 0, 12 << this.bits);
    this.nodes = 1;
  }

  /** The node that a label leads to, or 0. */
  follow(node: i32, label: u32): i32 {
    return load<i32>(this.edgeOf(node, label), 8);
  }

  /** The same, but a node that is not there is made. */
  reach(node: i32, label: u32): i32 {
    const found = this.follow(node, label);
    if (found) return found;
    if (2 * this.nodes > 1 << this.bits) this.grow();
    const child = this.nodes++;
    const counts = this.counts.reserve(this.nodes << 2, child > 1 ? (<usize>child) << 2 : 0);
    store<i32>(counts + (child << 2), 0);
    this.link(node, label, child);
    return child;
  }

  countAt(node: i32): i32 {
    return load<i32>(this.counts.at + (node << 2));
  }

  add(node: i32, change: i32): void {
    store<i32>(this.counts.at + (node << 2), this.countAt(node) + change);
  }

  private edgeOf(node: i32, label: u32): usize {
    let slot = (((<u32>node * 0x9e3779b1) ^ label) * 0x7feb352d) >> (32 - this.bits);
    let edge = this.edges + 12 * slot;
    while (load<i32>(edge, 8) && (load<i32>(edge) !== node || load<u32>(edge, 4) !== label)) {
      slot = (slot + 1) & ((1 << this.bits) - 1);
      edge = this.edges + 12 * slot;
    }
    return edge;
  }

  private link(node: i32, label: u32, child: i32): void {
    const edge = this.edgeOf(node, label);
    store<i32>(edge, node);
    store<u32>(edge, label, 4);
    store<i32>(edge, child, 8);
  }

  private grow(): void {
    const old = this.edges;
    const end = old + (12 << this.bits);
    this.edges = allocate(12 << ++this.bits);
    for (let edge = old; edge < end; edge += 12)
      if (load<i32>(edge, 8)) this.link(load<i32>(edge), load<u32>(edge, 4), load<i32>(edge, 8));
  }
}
