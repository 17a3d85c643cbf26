// What the keys do to a sentence as a whole.
import { isComplete, slicer } from '../../../src/text/gaps.ts';
import { CONJUGATING, isAt, pickFields } from '../../../src/text/open-fields.ts';
import { call } from '../../api/client.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { type Card, type Fetched, selectionOf, wordAt } from './card.ts';
import { t } from './messages.ts';
import { useWorkbench } from './workbench.ts';

/** Does what only the server can, after the edits before it and before the keys after it. */
export function inTurn(work: () => Promise<unknown>): void {
  useWorkbench().wait(() => useOutbox().settled().then(work));
}

export function skip(card: Card): void {
  // An assigned sentence waits for the person's own answer, whatever others have decided.
  const open = !isComplete(card.reason?.kind === 'assigned' ? card.own : card.decided) || !card.decided;
  if (open && card.state === 'active')
    useWorkbench().save(card, { action: 'skip', sentence: card.id, on: true });
  useWorkbench().advance();
}

export function exclude(card: Card): void {
  const on = card.state === 'active';
  useWorkbench().save(card, { action: 'exclude', sentence: card.id, on });
  card.state = on ? 'excluded' : 'active';
  if (!on) return;
  toast(t('excludedToast'));
  useWorkbench().advance();
}

export const ownFlag = (card: Card) =>
  card.flags.find(({ annotator }) => annotator === useProject().summary?.you.id);

/** A null note takes the flag down. */
export function flag(card: Card, note: string | null, seen: string | null): void {
  const { id, name } = useProject().summary!.you;
  const old = ownFlag(card);
  useWorkbench().save(card, { action: 'flag', sentence: card.id, note, seen });
  const own = note === null ? [] : [{ sentence: card.id, annotator: id, annotatorName: name, note }];
  card.flags = [...card.flags.filter((other) => other !== old), ...own];
}

/** Where a new word will not be followed, and why. */
function limitOf({ split, suggestedBy }: Card) {
  if (!useProject().summary?.model) return 'noModel';
  if (split !== 'train') return 'heldOut';
  return suggestedBy === 'import' ? 'imported' : undefined;
}

export function addWord(card: Card): void {
  const span = selectionOf(card) ?? wordAt(card);
  const word = slicer(card.text)(span);
  const decided = card.attributes.find(isAt(span));
  // An entry's reading and lemma are those of a word's plain form.
  const fields = pickFields(
    decided,
    CONJUGATING.test(decided?.pos ?? '') ? ['pos'] : ['pos', 'reading', 'lemma'],
  );
  inTurn(async () => {
    const { known } = await call('dictionary/add', { word, ...fields, sentence: card.id });
    if (known) return toast(t('wordListed', { word }));
    // The event that says so may come after the next key.
    useWorkbench().renew({ needed: true });
    const limit = limitOf(card);
    toast(t(`wordAdded.${limit ?? 'followed'}`, { word }), limit ? 'warning' : 'success');
  });
}

/** Shows sentences in the place of those that they came from. */
export function succeed(gone: number[], successors: Fetched[]): void {
  const workbench = useWorkbench();
  // An undo may reach a part of the document that this reading has not come to.
  const wereShown = workbench.trail.some(({ id }) => gone.includes(id));
  workbench.discard(({ id }) => gone.includes(id));
  workbench.show(...successors);
  for (const item of wereShown ? successors : []) workbench.feed?.passed(item);
  workbench.feed?.renew({ needed: true });
}

export function split(card: Card): void {
  const input = { sentence: card.id, offset: card.cursor };
  if (!card.shown[card.cursor - 1]) return toast(t('splitWhere'));
  inTurn(async () => succeed([card.id], await call('sentence/split', input)));
}

export function join(card: Card): void {
  const next = card.neighbours.after.at(0)?.id;
  inTurn(async () =>
    succeed([card.id, ...(next ? [next] : [])], await call('sentence/join', { sentence: card.id, next })),
  );
}

/** Opens another sentence, and comes back to this one afterwards. */
export function visit(sentence: number): void {
  const workbench = useWorkbench();
  inTurn(async () => {
    const item = await call('sentence/get', { sentence });
    workbench.index--;
    workbench.show(item);
  });
}
