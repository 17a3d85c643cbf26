// What the keys do to a sentence as a whole.
import { type Gaps, isComplete, slicer, unknownGaps } from '../../../src/text/gaps.ts';
import { call } from '../../api/client.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { absorb, type Card, type Fetched, moveTo, range, selectionOf, wordAt } from './card.ts';
import { actionName, t } from './messages.ts';
import { useWorkbench } from './workbench.ts';

/** Does what only the server can, after the edits before it and before the keys after it. */
function inTurn(work: () => Promise<unknown>): void {
  useWorkbench().wait(() => useOutbox().settled().then(work));
}

export function skip(card: Card): void {
  const open = !isComplete(card.decided) || !card.decided;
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

export function restore(card: Card, gaps: Gaps | null): void {
  useWorkbench().save(card, {
    action: 'restore',
    sentence: card.id,
    base: card.own,
    gaps: gaps ?? unknownGaps(card.text),
  });
  inTurn(async () => absorb(card, await call('sentence/get', { sentence: card.id })));
}

export function addWord(card: Card): void {
  const span = selectionOf(card) ?? wordAt(card);
  const word = slicer(card.text)(span);
  const pos =
    card.attributes.find(({ start, end }) => start === span.start && end === span.end)?.pos || undefined;
  inTurn(async () => {
    await call('dictionary/add', { word, pos, sentence: card.id });
    toast(t('wordAdded', { word }), 'success');
  });
}

function succeed(gone: (card: Card) => boolean, successors: Fetched[]): void {
  const workbench = useWorkbench();
  workbench.discard(gone);
  workbench.show(...successors);
  for (const item of successors) workbench.feed?.passed(item);
  workbench.feed?.forget();
}

export function split(card: Card): void {
  const input = { sentence: card.id, offset: card.cursor };
  if (!card.shown[card.cursor - 1]) return toast(t('splitWhere'));
  inTurn(async () => succeed(({ id }) => id === card.id, await call('sentence/split', input)));
}

export function join(card: Card): void {
  inTurn(async () => {
    const { after } = card.neighbours;
    succeed(
      ({ id }) => id === card.id || id === after[0]?.id,
      await call('sentence/join', { sentence: card.id }),
    );
  });
}

/** Opens a sentence that an undo or redo has changed, with the cursor on the change. */
function revisit(fresh: Fetched): void {
  const workbench = useWorkbench();
  const { trail, index } = workbench;
  const places = range(0, trail.length).filter((place) => trail[place].id === fresh.id);
  const place = places.findLast((other) => other <= index) ?? places[0];
  if (place === undefined) return workbench.show(fresh);
  const card = trail[place];
  const before = card.shown;
  card.revision++;
  absorb(card, fresh);
  const changed = range(0, before.length).find((gap) => before[gap] !== card.shown[gap]);
  if (changed !== undefined) moveTo(card, changed + 1);
  workbench.index = place;
}

export function step(direction: 'undo' | 'redo'): void {
  inTurn(async () => {
    const reverted = await call(`edit/${direction}`);
    if (!reverted) return toast(t(`${direction}.none`));
    const { action, sentences, skipped } = reverted;
    if (skipped.length) toast(t(`${direction}.partly`), 'warning');
    else if (action !== 'decide') toast(t(`${direction}.done`, { action: actionName(action) }));
    if (action === 'bulk' || !sentences.length || sentences.length > 3) return;
    const items = await Promise.all(sentences.map((sentence) => call('sentence/get', { sentence })));
    const standing = items.filter(({ state }) => state !== 'retired').sort((a, b) => a.position - b.position);
    if (action === 'split' || action === 'join') succeed(({ id }) => sentences.includes(id), standing);
    else if (standing.length) revisit(standing[0]);
  });
}

/** Opens a neighbour, and comes back to this sentence afterwards. */
export function visit(sentence: number): void {
  const workbench = useWorkbench();
  inTurn(async () => {
    const item = await call('sentence/get', { sentence });
    workbench.index--;
    workbench.show(item);
  });
}
