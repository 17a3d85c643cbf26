import { FIELD_NAMES, type WordAttributes } from '../../text/corpus.ts';
import { CUT, type Gaps, isComplete, JOINED, slicer, type Span, spansOf } from '../../text/gaps.ts';
import { Malformed } from '../bytes/malformed.ts';
import { type Source, type Word } from '../common/format.ts';
import type { CorpusSentence } from '../types.ts';
import { FORMATS } from './registry.ts';

export function sourceOf({ original, text }: CorpusSentence): Source | undefined {
  if (!original) return undefined;
  const lines = original.lines.split('\n');
  try {
    const { format } = original;
    const parsed = FORMATS[format].parse(lines);
    const bunsetsu = () => FORMATS[format].bunsetsu?.(lines) ?? [];
    return parsed?.text === text ? { format, lines, parsed, bunsetsu } : undefined;
  } catch (error) {
    // An original may have come through a jsonl file that somebody edited.
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

export function isWord(gaps: Gaps, { start, end }: Span): boolean {
  if (start < 0 || end <= start || end > gaps.length + 1) return false;
  if ((gaps[start - 1] ?? CUT) !== CUT || (gaps[end - 1] ?? CUT) !== CUT) return false;
  for (let i = start; i < end - 1; i++) if (gaps[i] !== JOINED) return false;
  return true;
}

/** The stretches between cuts. Every field is set, since objects of one shape are much quicker to read. */
function bareWords(text: string, gaps: Gaps): Word[] {
  const slice = slicer(text);
  return spansOf(gaps).map((span) => ({
    start: span.start,
    end: span.end,
    surface: slice(span),
    reading: undefined,
    lemma: undefined,
    pos: undefined,
    conjugationType: undefined,
    conjugationForm: undefined,
    lemmaReading: undefined,
    pronunciation: undefined,
    origin: undefined,
    upos: undefined,
    basePhrase: undefined,
    bunsetsu: undefined,
    longUnit: undefined,
    longUnitPos: undefined,
    edited: undefined,
  }));
}

/** Finds the word with exactly a span. It looks on from its last find, as spans mostly come in order. */
function seeker(words: Word[], gaps: Gaps): (span: Span) => Word | undefined {
  const complete = isComplete(gaps);
  let at = 0;
  return (span) => {
    while (at > 0 && words[at].start > span.start) at--;
    while (at < words.length - 1 && words[at].start < span.start) at++;
    const word = words[at];
    const fits = word.start === span.start && word.end === span.end && (complete || isWord(gaps, span));
    return fits ? word : undefined;
  };
}

/** An empty field clears the word's. */
function apply(word: Word, stated: WordAttributes): void {
  for (const field of FIELD_NAMES) if (stated[field] !== undefined) word[field] = stated[field] || undefined;
}

/** The stretches between cuts. Those with no unknown gap have the source's attributes, overridden by the sentence's. */
export function attributedWords(
  { text, attributes = [] }: CorpusSentence,
  gaps: Gaps,
  source?: Source,
): Word[] {
  const words = bareWords(text, gaps);
  const seek = seeker(words, gaps);
  for (const imported of (source && FORMATS[source.format].attributes?.(source.lines)) ?? []) {
    const word = seek(imported);
    if (word) apply(word, imported);
  }
  for (const stated of attributes) {
    const word = seek(stated);
    if (!word) continue;
    const edited =
      source && FIELD_NAMES.filter((field) => (stated[field] ?? word[field] ?? '') !== (word[field] ?? ''));
    if (edited?.length) word.edited = [...(word.edited ?? []), ...edited];
    apply(word, stated);
  }
  return words;
}

/** What is known of a sentence's words, in order. */
export function attributesOf(sentence: CorpusSentence): WordAttributes[] {
  const source = sourceOf(sentence);
  const gaps = sentence.filled ?? sentence.gaps ?? source?.parsed.gaps;
  if (gaps === undefined || (!source && !sentence.attributes?.length)) return [];
  return attributedWords(sentence, gaps, source).flatMap((word) => {
    const known: WordAttributes = { start: word.start, end: word.end };
    const fields = FIELD_NAMES.filter((field) => word[field]);
    for (const field of fields) known[field] = word[field];
    return fields.length ? known : [];
  });
}
