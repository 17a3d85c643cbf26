import { z } from 'zod';
import { nextToRevert } from '../../project/log.ts';
import { withdraw } from '../../studio/team/assign.ts';
import { disputeOver, listDisputes, rule } from '../../studio/team/disputes.ts';
import { ruleOnWords } from '../../studio/team/field-disputes.ts';
import { addPerson, invite, listMembers, renamePerson, revoke } from '../../studio/people.ts';
import { SPLITS } from '../../text/corpus.ts';
import { count, id, label, nothing, wordFields } from '../fields.ts';
import { route } from '../route.ts';
import { jobRoute } from './jobs.ts';

const person = z.object({ name: label });
const text = z.string().min(2);
const assignment = z.object({
  people: z.array(label).min(1),
  sentences: z.int().min(1).max(10_000),
  overlap: z.number().min(0).max(100),
  everyone: z.boolean().optional(),
  random: z.boolean().optional(),
  split: z.enum(SPLITS).optional(),
  source: id.optional(),
});
const ruling = z.object({
  text,
  gaps: z.string().regex(/^[|-]+$/),
  cases: z.array(z.object({ sentence: id, start: count })),
  example: z.boolean().optional(),
});
const word = z.object({ sentence: id, start: count, end: count });
const wordRuling = word.extend({ fields: wordFields, others: z.array(word).default([]) });

export const teamRoutes = {
  'team/list': route('lead', nothing, ({ host, session }) => ({
    people: listMembers(session),
    ...host.reach,
  })),
  'team/add': route('lead', person, ({ project }, { name }) => ({ name: addPerson(project, name).name })),
  'team/rename': route('lead', person.extend({ to: label }), ({ project }, { name, to }) =>
    renamePerson(project, name, to),
  ),
  'team/invite': route('lead', person, ({ host, project }, { name }) =>
    invite(project, name, host.reach.origin),
  ),
  'team/revoke': route('lead', person, ({ project }, { name }) => revoke(project, name)),
  'team/assign': jobRoute('assign', assignment),
  'team/withdraw': route('lead', person, ({ project, actor }, { name }) => withdraw(project, actor, name)),
  'team/agreement': route('lead', nothing, ({ session, actor }) =>
    session.search.ask('agreementOf', actor, null),
  ),

  'disputes/list': route('lead', nothing, ({ session, project, actor }) => ({
    ...listDisputes(session, actor),
    lastRuling: nextToRevert(project, actor.id, 'undo', ['rule'])?.id ?? null,
  })),
  'disputes/get': route('lead', z.object({ text }), ({ session, actor }, input) =>
    disputeOver(session, actor, input.text),
  ),
  'disputes/rule': route('lead', ruling, ({ session, actor }, input) => rule(session, actor, input)),
  'disputes/words': route('lead', nothing, ({ session, actor }) =>
    session.search.ask('listDisputedWords', actor, null),
  ),
  'disputes/rule-word': route('lead', wordRuling, ({ session, actor }, { fields, others, ...first }) =>
    ruleOnWords(session, actor, [first, ...others], fields),
  ),
};
