import { countItems, firstItem, nextItem, textAt } from '../base/json';
import { allocate } from '../base/memory';
import { MOST_WORDS } from '../base/words';
import { multiplyFixed } from '../fixed';
import { bestColumns } from '../layers';
import { CONJUGATION_FORM, CONJUGATION_TYPE, fieldOf, POS, Row } from '../rows/row';
import { hashOf } from '../rows/texts';
import { fixedWeights, PRODUCT_SCALE } from '../window/layers';
import { floatsIn } from '../window/load';

/** Part of speech, its lower levels, conjugation type and form. */
const HEADS = 4;

function setField(row: usize, field: i32, text: string): void {
  const bytes = String.UTF8.encode(text);
  store<usize>(row + (field << 3), changetype<usize>(bytes));
  store<i32>(row + (field << 3), bytes.byteLength, 4);
}

function rowOf(labels: string[], number: i32): usize {
  const row = heap.alloc(offsetof<Row>());
  changetype<Row>(row).identity = number << 1;
  setField(row, POS, labels[1].length ? `${labels[0]}-${labels[1]}` : labels[0]);
  setField(row, CONJUGATION_TYPE, labels[2]);
  setField(row, CONJUGATION_FORM, labels[3]);
  // Larger units that are learnt over this tagger read these.
  const hashed = changetype<Row>(row);
  hashed.pos = hashOf(fieldOf(hashed, POS));
  hashed.type = hashOf(fieldOf(hashed, CONJUGATION_TYPE));
  hashed.form = hashOf(fieldOf(hashed, CONJUGATION_FORM));
  return row;
}

/** The output layer: from each word's last activations to a combination of labels that training saw. */
export class Heads {
  private rows: usize[] = [];
  /** Each combination's column in each head, 16 bits each, and the other way round. */
  private combinations: u64[] = [];
  private numbers: Map<u64, i32> = new Map<u64, i32>();
  /** Where each head's columns start, and where the last ends. */
  private starts: i32[] = [0];
  private columns: i32 = 0;
  private weights: usize = 0;
  private bias: usize = 0;
  private scores: usize = 0;
  private best: usize = allocate((HEADS * MOST_WORDS) << 2);

  constructor(private width: i32) {}

  /** `listed` is the JSON of the combinations. Returns false if the sections do not fit. */
  load(listed: usize): bool {
    const all: string[][] = [];
    for (let item = firstItem(listed); item; item = nextItem(item)) {
      if (countItems(item) !== HEADS) return false;
      const labels: string[] = [];
      for (let label = firstItem(item); label; label = nextItem(label)) labels.push(textAt(label));
      all.push(labels);
      this.rows.push(rowOf(labels, this.rows.length));
      this.combinations.push(0);
    }
    const used: i32[] = [];
    for (let head = 0; head < HEADS; head++) {
      const columns = new Map<string, i32>();
      for (let i = 0; i < all.length; i++) {
        const label = all[i][head];
        if (!columns.has(label)) columns.set(label, this.starts[head] + columns.size);
        this.combinations[i] |= (<u64>columns.get(label)) << (16 * head);
        used.push(columns.get(label));
      }
      this.starts.push(this.starts[head] + ((columns.size + 3) & ~3));
    }
    for (let i = 0; i < all.length; i++) this.numbers.set(this.combinations[i], i);

    const count = this.starts[HEADS];
    const weights = floatsIn('tags.output.weights', this.width * count);
    const bias = floatsIn('tags.output.bias', count);
    if (!weights || !bias || !count || count > 0xffff) return false;
    this.columns = (count + 15) & ~15;
    this.weights = fixedWeights(weights, this.width, count, 16);
    this.scores = allocate((MOST_WORDS * this.columns) << 2);
    this.bias = allocate(this.columns << 2);
    for (let i = 0; i < this.columns; i++) store<f32>(this.bias + (i << 2), -Infinity);
    for (let i = 0; i < used.length; i++)
      store<f32>(this.bias + (used[i] << 2), load<f32>(bias + (used[i] << 2)));
    return true;
  }

  /** Scores the `count` words whose activations lie at `hidden`. */
  score(hidden: usize, count: i32): void {
    const width = this.width;
    multiplyFixed(
      this.scores,
      hidden,
      width,
      this.weights,
      count,
      this.columns,
      width,
      <f32>(1 / PRODUCT_SCALE),
    );
    for (let head = 0; head < HEADS; head++) {
      const best = this.best + ((MOST_WORDS * head) << 2);
      bestColumns(
        this.scores,
        count,
        this.columns,
        this.bias,
        this.starts[head],
        this.starts[head + 1],
        best,
      );
    }
  }

  /** The combination with the highest sum of scores, which is nearly always each head's own best. */
  rowOfWord(word: i32): usize {
    let agreed: u64 = 0;
    for (let head = 0; head < HEADS; head++)
      agreed |= (<u64>load<u32>(this.best + ((MOST_WORDS * head + word) << 2))) << (16 * head);
    if (this.numbers.has(agreed)) return this.rows[this.numbers.get(agreed)];
    const scores = this.scores + ((word * this.columns) << 2);
    let best = 0;
    let highest: f64 = -Infinity;
    for (let i = 0; i < this.combinations.length; i++) {
      let score: f64 = 0;
      for (let head = 0; head < HEADS; head++)
        score += load<f32>(scores + (((<usize>(this.combinations[i] >> (16 * head))) & 0xffff) << 2));
      if (score <= highest) continue;
      highest = score;
      best = i;
    }
    return this.rows[best];
  }
}
