import { isWord } from '../../formats/corpora/attributes.ts';
import { attributesChange, type GoldSentence, rulingLayer, wordsIn } from '../../project/annotations.ts';
import { type Actor, type Annotator, listAnnotators } from '../../project/annotators.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import { FIELD_NAMES, type FieldName, type WordAttributes } from '../../text/corpus.ts';
import { slicer, type Span } from '../../text/gaps.ts';
import {
  fieldsView,
  type FieldVote,
  mapFields,
  overlayFields,
  withoutSpan,
  type WordWith,
} from '../../text/gold-fields.ts';
import { STATUS, type Verdict } from '../../text/gold.ts';
import { type Fields, isAt } from '../../text/open-fields.ts';
import { fieldVotes } from '../attributes.ts';
import type { Workspace } from '../cache/workspace.ts';
import { sentenceView, withConsequences } from '../decisions.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import { noLongerDisputed, sharedSentences } from './shared.ts';

/** A word of gold with fields on which people differ and the lead has not ruled. */
export interface DisputedWord extends Excerpt {
  word: string;
  /** Equal for the same word with the same answers, whoever gave which. */
  kind: string;
  /** The fields that are gold. */
  settled: Fields;
  answers: { person: number; name: string; fields: Fields }[];
}

interface Dispute extends Span, Pick<DisputedWord, 'word' | 'kind'> {
  verdicts: WordWith<Verdict>;
  /** By annotator. */
  answers: Map<number, Fields>;
}

const LISTED = 100;

/** What each annotator says, in all of their layers. */
export function answersIn(votes: readonly FieldVote[]): Map<number, WordAttributes[]> {
  const answers = new Map<number, WordAttributes[]>();
  for (const { annotator, words } of votes)
    if (annotator !== null) answers.set(annotator, overlayFields(words, answers.get(annotator) ?? []));
  return answers;
}

/** An answer to a part of speech includes the tags that make sense only with it. */
function answerOf(said: Fields = {}, verdicts: WordWith<Verdict>, disputed: FieldName[]): Fields {
  const stated = disputed.filter((field) => said[field]);
  const follows = (field: FieldName) =>
    field === 'conjugationType' ||
    field === 'conjugationForm' ||
    (field !== 'lemma' && !!verdicts[field]?.pending);
  const fields = FIELD_NAMES.filter(
    (field) => stated.includes(field) || (stated.includes('pos') && follows(field)),
  );
  return Object.fromEntries(fields.map((field) => [field, said[field] ?? '']));
}

export function findDisputes(project: Project, sentence: GoldSentence): Dispute[] {
  const votes = fieldVotes(project, sentence, sentence.annotations);
  let byPerson: ReturnType<typeof answersIn> | undefined;
  return fieldsView(votes, { sealed: false }).flatMap((verdicts) => {
    const disputed = FIELD_NAMES.filter(
      (field) => verdicts[field]?.status === STATUS.disputed && !verdicts[field].pending,
    );
    if (!disputed.length || !isWord(sentence.gaps, verdicts)) return [];
    const answers = new Map<number, Fields>();
    for (const [person, words] of (byPerson ??= answersIn(votes))) {
      const answer = answerOf(words.find(isAt(verdicts)), verdicts, disputed);
      if (Object.keys(answer).length) answers.set(person, answer);
    }
    const word = slicer(sentence.text)(verdicts);
    const different = new Set([...answers.values()].map((answer) => JSON.stringify(answer)));
    const kind = [word, ...[...different].sort()].join('\n');
    return { start: verdicts.start, end: verdicts.end, word, kind, verdicts, answers };
  });
}

/** The gold cache makes a new object of a sentence whenever it changes. */
const known = new WeakMap<GoldSentence, Dispute[]>();

function disputesIn(project: Project, sentence: GoldSentence): Dispute[] {
  if (!known.has(sentence)) known.set(sentence, findDisputes(project, sentence));
  return known.get(sentence)!;
}

/** The first words with a field that awaits a ruling. Those of a kind stand together, the commonest first. */
export function listDisputedWords(
  workspace: Workspace,
  lead: Annotator,
): { total: number; words: DisputedWord[] } {
  const { project } = workspace;
  return project.read(() => {
    const names = new Map(listAnnotators(project).map(({ id, name }) => [id, name]));
    const kinds = new Map<string, { id: number; dispute: Dispute }[]>();
    for (const { sentence } of sharedSentences(workspace, lead)) {
      for (const dispute of sentence.sealed ? [] : disputesIn(project, sentence)) {
        if (!kinds.has(dispute.kind)) kinds.set(dispute.kind, []);
        kinds.get(dispute.kind)!.push({ id: sentence.id, dispute });
      }
    }
    const disputes = [...kinds.values()].sort((a, b) => b.length - a.length).flat();
    const words = disputes.slice(0, LISTED).map(({ id, dispute }) => {
      const sentence = getSentence(project, id);
      return {
        ...excerpter(sentence, sentenceView(project, lead, sentence))(dispute),
        word: dispute.word,
        kind: dispute.kind,
        settled: withoutSpan<string>(mapFields([dispute.verdicts], ({ gold }: Verdict) => gold)[0]),
        answers: Array.from(dispute.answers, ([person, fields]) => ({
          person,
          name: names.get(person)!,
          fields,
        })),
      };
    });
    return { total: disputes.length, words };
  });
}

/** Rules on those of the words where one of `fields` is still disputed, as one log entry. Nobody's own layer changes. */
export function ruleOnWords(
  { project, gold }: Workspace,
  lead: Actor,
  words: (Span & { sentence: number })[],
  fields: Fields,
): { entry: number; settled: number } {
  return project.write(() => {
    const [{ sentences }, layer] = [gold.current(), rulingLayer(project)];
    const ruled = new Map<number, WordAttributes[]>();
    let settled = 0;
    for (const { sentence: id, start, end } of words) {
      const sentence = sentences.get(id);
      const verdicts = sentence && disputesIn(project, sentence).find(isAt({ start, end }))?.verdicts;
      const isOpen = (field: FieldName) => field in fields && verdicts?.[field]?.status === STATUS.disputed;
      if (!sentence || !FIELD_NAMES.some(isOpen)) continue;
      const before =
        ruled.get(id) ?? wordsIn(sentence.annotations.find((one) => one.layer === layer)?.attributes);
      const ruling = withConsequences(project, sentence, verdicts, { start, end, ...fields });
      ruled.set(id, overlayFields([ruling], before));
      settled++;
    }
    const changes = [...ruled].map(([id, all]) => attributesChange(id, layer, all));
    const entry = commit(project, lead, { action: 'rule', changes });
    if (entry === null) throw noLongerDisputed();
    return { entry, settled };
  });
}
