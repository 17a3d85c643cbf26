import { html, raw } from 'hono/html';
import { type Destination, saveFile } from '../../destination.ts';
import { VERSION } from '../../package.ts';
import { FIELD_LABELS, MEASURE_LABELS } from '../../text/field-names.ts';
import type { Measure } from '../../text/score-fields.ts';
import { type Gaps, wordsOf } from '../../text/gaps.ts';
import { type Language } from '../../text/message.ts';
import type { Comparison, Shifts } from './compare.ts';
import type { Mistake } from './errors.ts';
import type { Evaluation } from './evaluate.ts';
import { WORDS, type Words } from './report-words.ts';
import { type Interval, pText } from '../../text/statistics.ts';

// `html` escapes every value that is not itself made by `html`, so users' text stays text.
type Html = ReturnType<typeof html>;
type Cell = string | Html;

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#e0dacc, #30343d); --muted: light-dark(#625d53, #a6a9b1); }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1.5rem; font: 15px/1.6 system-ui, sans-serif;
  background: light-dark(#fffefb, #15171b); color: light-dark(#23211d, #ebe8e1); }
h1 { margin-bottom: 0; } h2 { margin: 2.2rem 0 0.5rem; font-size: 1.1rem; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.35rem 0.6rem; border-bottom: 1px solid var(--line); text-align: start; vertical-align: top; }
th, .muted { color: var(--muted); font-size: 0.85rem; font-weight: 500; }
.note { padding: 0.5rem 0.8rem; border-radius: 6px; background: light-dark(#fbf0d3, #372d17); }
.words { font-family: serif; white-space: pre-wrap; overflow-wrap: anywhere; }
.words span + span { margin-left: 0.2em; padding-left: 0.2em; border-left: 2px solid light-dark(#bb3a17, #ff8f6e); }
mark { background: light-dark(#fbe3ab, #5c4514); color: inherit; }`;

const LISTED = 50;

const whole = (value: number) => value.toLocaleString('en');
const percent = (value: number | null) => value?.toFixed(2) ?? '–';
const range = ({ low, high }: Interval) => `[${percent(low)}, ${percent(high)}]`;

// prettier-ignore
const table = (title: string, head: string[], rows: Cell[][]) =>
  rows.length > 0 && html`<h2>${title}</h2>
<table><thead><tr>${head.map((name) => html`<th>${name}</th>`)}</tr></thead><tbody>
${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</tbody></table>`;

/** Marks the words that hold a gap at which `gaps` and `other` differ, or end at one. */
function words(text: string, gaps: Gaps, other = gaps): Html {
  let start = 0;
  const spans = wordsOf({ text, gaps }).map((word) => {
    const [from, to] = [Math.max(0, start - 1), (start += [...word].length)];
    return gaps.slice(from, to) === other.slice(from, to)
      ? html`<span>${word}</span>`
      : html`<span><mark>${word}</mark></span>`;
  });
  return html`<span class="words" lang="ja">${spans}</span>`;
}

const example = ([{ text, gold, system }]: Mistake[]) => words(text, gold, system);

const firstOf = (say: Words, all: number) =>
  all > LISTED && html`<p class="muted">${say.first(whole(LISTED), whole(all))}</p>`;

function scoreTables(evaluation: Evaluation, language: Language) {
  const say = WORDS[language];
  const systems = evaluation.comparison ? [evaluation, evaluation.comparison.against] : [evaluation];
  return [
    table(
      say.scores,
      [say.system, 'F1', say.interval, say.precision, say.recall, say.unknown, say.exact],
      systems.map((one) => [
        one.name[language],
        html`<strong>${percent(one.f1)}</strong>`,
        range(one.interval),
        ...[one.precision, one.recall, one.unknownWordRecall, one.sentenceAccuracy].map(percent),
      ]),
    ),
    table(
      say.genres,
      [say.genre, say.sentences, ...systems.map(({ name }) => `F1: ${name[language]}`)],
      evaluation.genres.map(({ genre, sentences }, i) => [
        genre,
        whole(sentences),
        ...systems.map(({ genres }) => `${percent(genres[i].f1)} ${range(genres[i].interval)}`),
      ]),
    ),
    table(
      say.byFold,
      [say.fold, say.sentences, 'F1'],
      evaluation.folds?.map(({ sentences, f1 }, i) => [whole(i + 1), whole(sentences), percent(f1)]) ?? [],
    ),
  ];
}

function fieldTables(evaluation: Evaluation, language: Language) {
  const say = WORDS[language];
  const { name, fields = {}, fieldErrors, comparison } = evaluation;
  const systems = comparison ? [evaluation, comparison.against] : [evaluation];
  const measures = [...new Set(systems.flatMap((one) => Object.keys(one.fields ?? {})))] as Measure[];
  const rows = measures.map((measure) => {
    const scores = systems.map((one) => one.fields?.[measure]);
    const tested = comparison?.fields?.[measure];
    return [
      MEASURE_LABELS[measure][language],
      whole((fields[measure] ?? scores[1])!.count),
      ...scores.map((score) => {
        const unseen = score?.unseen ? ` · ${say.unseen}: ${percent(score.unseen)}` : '';
        return score ? `${percent(score.f1)} ${range(score.interval)}${unseen}` : '–';
      }),
      ...(comparison ? [tested ? `${percent(tested.difference)} (${pText(tested.p)})` : '–'] : []),
    ];
  });
  const head = [say.field, say.inGold, ...systems.map((one) => `F1: ${one.name[language]}`)];
  return [
    table(say.fields, comparison ? [...head, say.difference] : head, rows),
    rows.length > 0 && html`<p class="muted">${say.fieldMethod}</p>`,
    table(
      say.fieldErrors,
      [say.count, say.word, say.field, say.gold, name[language], say.example],
      (fieldErrors?.groups ?? [])
        .slice(0, LISTED)
        .map(({ count, word, field, gold, system, examples: [first] }) => [
          whole(count),
          word,
          FIELD_LABELS[field][language],
          gold || '–',
          system || '–',
          words(first.text, first.gold),
        ]),
    ),
    firstOf(say, fieldErrors?.kinds ?? 0),
  ];
}

function comparisonTables(name: string, comparison: Comparison, language: Language) {
  const say = WORDS[language];
  const list = (title: string, { count, examples }: Shifts) => [
    table(
      `${title} (${whole(count)})`,
      [say.gold, name, comparison.against.name[language]],
      examples
        .slice(0, LISTED)
        .map(({ text, gold, system, against }) =>
          [gold, system, against].map((gaps) => words(text, gaps, gold)),
        ),
    ),
    firstOf(say, count),
  ];
  return [
    html`<h2>${say.difference}: ${percent(comparison.difference)} ${range(comparison.interval)}</h2>`,
    html`<p>${comparison.verdict[language]}</p>`,
    list(say.better(name), comparison.better),
    list(say.worse(name), comparison.worse),
  ];
}

function errorTables({ name, errors }: Evaluation, language: Language) {
  const say = WORDS[language];
  return [
    table(
      say.byString,
      [say.count, say.gold, name[language], say.example],
      errors.byString
        .slice(0, LISTED)
        .map(({ count, text, gold, system, examples }) => [
          whole(count),
          words(text, gold),
          words(text, system),
          example(examples),
        ]),
    ),
    firstOf(say, errors.strings),
    table(
      say.byType,
      [say.count, say.between, say.fault, say.example],
      errors.byType
        .slice(0, LISTED)
        .map(({ count, before, after, kind, examples }) => [
          whole(count),
          `${before[language]} + ${after[language]}`,
          say[kind],
          example(examples),
        ]),
    ),
    firstOf(say, errors.byType.length),
  ];
}

/** One page that loads nothing and runs nothing. */
function reportOf(project: string, evaluation: Evaluation, language: Language): string {
  const say = WORDS[language];
  const { name, split, folds, sentences, words, notes, comparison } = evaluation;
  const title = `${say.title}: ${project}`;
  // prettier-ignore
  return (html`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<main>
<h1>${title}</h1>
<p class="muted">${split ?? say.folds(folds!.length)} · ${say.size(whole(sentences), whole(words))} ·
${new Date().toLocaleDateString(language, { dateStyle: 'long' })} · Kireme ${VERSION}</p>
${notes.map((note) => html`<p class="note">${note[language]}</p>`)}
${scoreTables(evaluation, language)}
${fieldTables(evaluation, language)}
${comparison && comparisonTables(name[language], comparison, language)}
${errorTables(evaluation, language)}
<p class="muted">${say.method}</p>
</main>
</html>
` as string).toString();
}

export function writeReport(destination: Destination, ...content: Parameters<typeof reportOf>): void {
  saveFile(destination, reportOf(...content));
}
