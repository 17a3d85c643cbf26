import { annotatedFields } from '../../project/annotated.ts';
import { annotationsOf } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { findSentence, type Sentence } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { isWord } from '../../formats/corpora/attributes.ts';
import { FIELD_NAMES, type FieldName, type Standard, type WordAttributes } from '../../text/corpus.ts';
import { type Gaps, gapsOf, isComplete, lengthOf, slicer, type Span, spansOf } from '../../text/gaps.ts';
import { mapFields, overlayFields, withoutSpan, type WordWith } from '../../text/gold-fields.ts';
import { type SpanState, stateOfSpan } from '../../text/gold-marks.ts';
import { decidedIn, STATUS, type Verdict } from '../../text/gold.ts';
import { type Fields, isAt, needsField, pickFields } from '../../text/open-fields.ts';
import { wordsWith } from '../../text/score-fields.ts';
import { fieldsAsked, matcherOf, type WordPattern, type WordTest } from '../../text/word-pattern.ts';
import { visibleFields, visibleGold, visibleViews } from '../cache/visible.ts';
import type { Workspace } from '../cache/workspace.ts';
import { isAssisted, modelFor, suggestionFor } from '../edit/item.ts';
import { importedWords } from '../edit/word-suggestions.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import type { Suggesters } from '../models/cache.ts';
import type { GoldPlace } from './workspace.ts';

export interface HitWord extends Span {
  text: string;
  /** What is decided, and the suggestion elsewhere. */
  fields: Fields;
  /** Each field that is decided or disputed. */
  verdicts: Partial<Record<FieldName, Verdict>>;
}

export interface WordHit extends Excerpt {
  words: HitWord[];
  /** Of its cuts, together with the fields that were asked about. */
  state: SpanState;
}

/** A sentence's cuts, with some or all of its words. */
interface Analysed {
  shown: Gaps;
  words: readonly WordAttributes[];
  verdicts: WordWith<Verdict>[];
}

const statedIn = (verdicts: WordWith<Verdict>[]): WordAttributes[] =>
  mapFields(verdicts, ({ gold, own }: Verdict) => (gold ?? own) || undefined);

/** Finds a pattern in sentences as one person sees them: what is decided, and suggestions elsewhere. */
export class WordReader {
  private readonly tests: WordTest[];
  private readonly gold: ReturnType<typeof visibleGold>;
  private readonly views: ReturnType<typeof visibleViews>;
  private readonly fields: ReturnType<typeof visibleFields>;
  /** The fields that are shown or asked about. */
  private readonly wanted: FieldName[];
  private readonly standard: Standard;
  private last?: { id: number; hits: WordHit[] };

  constructor(
    private readonly workspace: Workspace,
    actor: Actor,
    private readonly models: Suggesters,
    private readonly pattern: WordPattern[],
  ) {
    this.tests = pattern.map(matcherOf);
    this.wanted = [...annotatedFields(workspace.project), ...pattern.flatMap(fieldsAsked)];
    this.standard = getSetting(workspace.project, 'standard');
    this.gold = visibleGold(workspace, actor);
    this.views = visibleViews(workspace, actor);
    this.fields = visibleFields(workspace, actor);
  }

  hitsIn(id: number): WordHit[] {
    if (this.last?.id !== id)
      this.last = { id, hits: this.read(id, (sentence, decided) => this.analyse(sentence, decided)) };
    return this.last.hits;
  }

  /** The hit at a place in gold. Where that lacks nothing, the sentence's other words are not read. */
  hitsAt({ id, start }: GoldPlace): WordHit[] {
    const hits = this.read(id, (sentence, decided) => this.decidedAt(sentence, decided, start));
    return hits.length ? hits : this.hitsIn(id).filter((hit) => hit.start === start);
  }

  private read(id: number, analyse: (sentence: Sentence, decided: Gaps) => Analysed): WordHit[] {
    const sentence = findSentence(this.workspace.project, id);
    if (sentence?.state !== 'active') return [];
    const view = this.views(id, lengthOf(sentence.text) - 1);
    const decided = decidedIn(view);
    const { shown, words, verdicts } = analyse(sentence, decided);
    const slice = slicer(sentence.text);
    const assisted = isAssisted(this.workspace.project, sentence);
    const annotated = !!this.gold(id);
    let excerpt: ((span: Span) => Excerpt) | undefined;
    const hits: WordHit[] = [];
    for (let first = 0; first + this.tests.length <= words.length; first++) {
      const fits = (test: WordTest, i: number) =>
        test(slice(words[first + i]), words[first + i]) && (assisted || isWord(decided, words[first + i]));
      if (!this.tests.every(fits)) continue;
      const found = words.slice(first, first + this.tests.length).map((word): HitWord => {
        const [{ start, end }, own] = [word, withoutSpan<Verdict>(verdicts.find(isAt(word)))];
        return { start, end, text: slice(word), fields: pickFields(word, FIELD_NAMES), verdicts: own };
      });
      const span = { start: found[0].start, end: found.at(-1)!.end };
      const status = view.status.slice(Math.max(0, span.start - 1), span.end) + this.statusOf(found);
      const state = stateOfSpan({ ...view, status, annotated }, { start: 0, end: status.length });
      excerpt ??= excerpter(sentence, view, shown, annotated);
      hits.push({ ...excerpt(span), words: found, state });
    }
    return hits;
  }

  /** A letter for each field that is asked about. One that was emptied is open again. */
  private statusOf(words: HitWord[]): string {
    const letterOf = (verdict?: Verdict) => (!verdict || verdict.gold === '' ? STATUS.open : verdict.status);
    return words
      .flatMap(({ verdicts }, i) => fieldsAsked(this.pattern[i]).map((field) => letterOf(verdicts[field])))
      .join('');
  }

  private areWhole(text: string, words: WordAttributes[]): boolean {
    const slice = slicer(text);
    return words.every((word) =>
      this.wanted.every((field) => word[field] || !needsField(this.standard, slice(word), word, field)),
    );
  }

  /** The pattern's number of words from `start`, or none if they need a suggestion. */
  private decidedAt({ id, text }: Sentence, decided: Gaps, start: number): Analysed {
    const all = isComplete(decided) ? spansOf(decided) : [];
    const first = all.findIndex((span) => span.start === start);
    const spans = first < 0 ? [] : all.slice(first, first + this.tests.length);
    const verdicts = this.fields(id, spans);
    const words = statedIn(verdicts);
    return { shown: decided, words: this.areWhole(text, words) ? words : [], verdicts };
  }

  private analyse(sentence: Sentence, decided: Gaps): Analysed {
    const { project } = this.workspace;
    const { id, text } = sentence;
    const verdicts = this.fields(id);
    const annotations = annotationsOf(project, id);
    const model = modelFor(project, this.models, sentence);
    const tagger = model?.fields.length ? model : null;
    if (tagger && !annotations.length) {
      const words = tagger.tag(text);
      return { shown: gapsOf(words.map((word) => word.text)), words, verdicts };
    }
    const shown = isComplete(decided)
      ? decided
      : suggestionFor(project, this.models, sentence, { annotations, decided }).shown;
    const imported = isAssisted(project, sentence) ? importedWords(project, sentence) : [];
    const known = wordsWith(shown, overlayFields(statedIn(verdicts), imported));
    const guessed = this.areWhole(text, known) ? undefined : tagger?.analyseWords(text, shown, known, 1);
    return { shown, words: known.map((word, i) => ({ ...guessed?.[i], ...word })), verdicts };
  }
}
