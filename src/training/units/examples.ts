// Turns gold into decisions for the linear learner. The model cuts and tags what gold leaves open.
import type { Engine } from '../../model/engine.ts';
import type { TaggedWord } from '../../model/types.ts';
import { FEATURES, REPORT, REPORT_LENGTH, withReports } from '../../model/units/reports.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { CONJUNCTIVE_PARTICLE, uposOf } from '../../text/upos.ts';
import { Decisions } from '../linear/learner.ts';
import type { GoldSentence } from '../request.ts';
import type { LabelChoices } from './labels.ts';

/** The kinds of decision, each with a step size of its own. */
const KINDS = { flags: 0, labels: 1 };
const STATES = [0, 1, 2, 3, 4];
const KEYS = { longUnitPos: REPORT.longUnitKey, upos: REPORT.uposKey };
type LabelField = keyof typeof KEYS;

interface Labelled {
  key: number;
  label: string;
  features: Int32Array;
}

export class UnitExamples {
  private readonly decisions = new Decisions();
  private readonly scratch = new Int32Array(256);
  /** These wait until every label is known, since each label is an option. */
  private readonly labelled: Labelled[] = [];
  /**
   * Words that gold labels nowhere keep what the model gives them. Otherwise a single correction would be all that is
   * known of a whole part of speech.
   */
  private readonly held: (Labelled & { word: string })[] = [];
  private readonly stated = new Set<string>();

  /** @param fields The labels that gold has. */
  constructor(
    private readonly engine: Engine,
    private readonly choices: LabelChoices,
    private readonly fields: readonly LabelField[],
  ) {}

  private decide(
    kind: number,
    features: Int32Array,
    options: number[],
    isRight: (option: number) => boolean,
  ) {
    const { scratch } = this;
    let at = 0;
    scratch[at++] = options.length;
    scratch[at++] = 1;
    for (const option of options) scratch[at++] = Number(isRight(option));
    scratch[at++] = kind;
    scratch[at++] = features.length;
    scratch.set(features, at);
    scratch.set(options, (at += features.length));
    this.decisions.add(scratch.subarray(0, at + options.length));
  }

  private addFlags(report: Int32Array): void {
    const states = report[REPORT.states];
    const fitting = report[REPORT.fitting];
    if (!fitting || fitting === states) return;
    const options = STATES.filter((state) => states & (1 << state));
    this.decide(
      KINDS.flags,
      report.subarray(...FEATURES.flags),
      options,
      (state) => !!(fitting & (1 << state)),
    );
  }

  private addLabels(report: Int32Array, word: TaggedWord, gold: WordAttributes | undefined): void {
    const usual = () => word.pos && uposOf(word.pos, word.text);
    for (const field of this.fields) {
      const key = report[KEYS[field]];
      const label = gold?.[field] || word[field] || (field === 'upos' && usual());
      if (!key || !label) continue;
      const example = { key, label, features: report.slice(...FEATURES[field]) };
      if (gold?.[field]) {
        this.labelled.push(example);
        this.stated.add(field + word.text);
      } else this.held.push({ ...example, word: field + word.text });
    }
    const key = report[REPORT.uposKey];
    if (!key || this.fields.includes('upos')) return;
    // With no gold of UPOS, a key needs only its usual label, unless that depends on the word.
    if (word.pos === CONJUNCTIVE_PARTICLE)
      this.labelled.push({ key, label: word.upos ?? usual()!, features: report.slice(...FEATURES.upos) });
    else if (!this.choices.count(key) && usual()) this.choices.add(key, usual()!);
  }

  add({ text, gaps, attributes = [] }: GoldSentence): void {
    const { engine } = this;
    const { result, reports } = withReports(engine, text.length, attributes, () => engine.tag(text, gaps));
    const golds = new Map(attributes.map((word) => [word.start, word]));
    let at = 0;
    for (const word of result) {
      // A blank has no report.
      if (reports[at + REPORT.start] !== word.start) continue;
      const report = reports.subarray(at, (at += REPORT_LENGTH));
      const gold = golds.get(word.start);
      this.addFlags(report);
      this.addLabels(report, word, gold?.end === word.end ? gold : undefined);
    }
  }

  finish(): Decisions {
    const { choices } = this;
    const examples = [...this.held.filter(({ word }) => !this.stated.has(word)), ...this.labelled];
    const places = examples.map(({ key, label }) => choices.add(key, label));
    examples.forEach(({ key, features }, i) => {
      if (places[i] < 0 || choices.count(key) < 2) return;
      const options = Array.from({ length: choices.count(key) }, (_, option) => option);
      this.decide(KINDS.labels, features, options, (option) => option === places[i]);
    });
    return this.decisions;
  }
}
