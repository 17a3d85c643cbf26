import { isWord } from '../../formats/corpora/attributes.ts';
import { attributesChange, attributesIn, type GoldSentence, rulingLayer } from '../../project/annotations.ts';
import { type Actor, type Annotator, listAnnotators } from '../../project/annotators.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import type { FieldName, WordAttributes } from '../../text/corpus.ts';
import type { Span } from '../../text/gaps.ts';
import { fieldsOf, fieldsView, overlayFields, standingFields } from '../../text/gold-fields.ts';
import { STATUS, type Verdict } from '../../text/gold.ts';
import { retaggedInDispute } from '../../text/retag.ts';
import { fieldVotes } from '../attributes.ts';
import type { Workspace } from '../cache/workspace.ts';
import { sentenceView } from '../decisions.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import { noLongerDisputed, sharedSentences } from './shared.ts';

type Answer = Partial<Record<FieldName, string>>;

/** A word of gold with fields on which people differ and the lead has not ruled. */
export interface DisputedWord extends Excerpt {
  answers: { person: number; name: string; fields: Answer }[];
}

interface Dispute extends Span {
  /** By annotator. */
  answers: Map<number, Answer>;
}

const LISTED = 50;
/** A conjugation makes sense only with the part of speech that it was given with. */
const WITH_POS: FieldName[] = ['conjugationType', 'conjugationForm'];

export function findDisputes(project: Project, sentence: GoldSentence): Dispute[] {
  const votes = fieldVotes(project, sentence, sentence.annotations);
  return fieldsView(votes, { sealed: false }).flatMap((word) => {
    const { start, end } = word;
    const disputed = fieldsOf<Verdict>(word).flatMap(([field, { status, pending }]) =>
      status === STATUS.disputed && !pending ? field : [],
    );
    if (!disputed.length || !isWord(sentence.gaps, word)) return [];
    const answers = new Map<number, Answer>();
    for (const person of new Set(votes.flatMap(({ annotator }) => annotator ?? []))) {
      const own = votes.flatMap(({ annotator, words }) => (annotator === person ? words : []));
      const said = overlayFields(own, []).find((other) => other.start === start && other.end === end);
      const stated = disputed.filter((field) => said?.[field]);
      const fields = stated.includes('pos') ? [...stated, ...WITH_POS] : stated;
      if (fields.length)
        answers.set(person, Object.fromEntries(fields.map((field) => [field, said![field] ?? ''])));
    }
    return { start, end, answers };
  });
}

/** The gold cache makes a new object of a sentence whenever it changes. */
const known = new WeakMap<GoldSentence, Dispute[]>();

function disputesIn(project: Project, sentence: GoldSentence): Dispute[] {
  if (!known.has(sentence)) known.set(sentence, findDisputes(project, sentence));
  return known.get(sentence)!;
}

/** The first words whose tag, reading or lemma awaits a ruling. */
export function listDisputedWords(
  workspace: Workspace,
  lead: Annotator,
): { total: number; words: DisputedWord[] } {
  const { project } = workspace;
  return project.read(() => {
    const names = new Map(listAnnotators(project).map(({ id, name }) => [id, name]));
    const disputes = sharedSentences(workspace, lead).flatMap(({ sentence }) =>
      sentence.sealed ? [] : disputesIn(project, sentence).map((dispute) => ({ id: sentence.id, dispute })),
    );
    const words = disputes.slice(0, LISTED).map(({ id, dispute }) => {
      const sentence = getSentence(project, id);
      return {
        ...excerpter(sentence, sentenceView(project, lead, sentence))(dispute),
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

/** Rules on the fields of a word that is still disputed, and gives the log entry. Nobody's own layer changes. */
export function ruleOnWord(
  { project, gold }: Workspace,
  lead: Actor,
  id: number,
  word: WordAttributes,
): number {
  return project.write(() => {
    const sentence = gold.current().sentences.get(id);
    const isThis = ({ start, end }: Span) => start === word.start && end === word.end;
    const dispute = sentence && disputesIn(project, sentence).find(isThis);
    if (!dispute) throw noLongerDisputed();
    const layer = rulingLayer(project);
    const ruled = attributesIn(sentence.annotations.find((annotation) => annotation.layer === layer));
    const votes = fieldVotes(project, sentence, sentence.annotations);
    const answers = votes.flatMap(({ words }) => words);
    const standing = standingFields(fieldsView(votes, { sealed: false }));
    const ruling = retaggedInDispute(standing.find(isThis), answers, word);
    const changes = [attributesChange(id, layer, overlayFields([ruling], ruled))];
    const entry = commit(project, lead, { action: 'rule', changes });
    if (entry === null) throw noLongerDisputed();
    return entry;
  });
}
