// Undo, redo and restoring from the history. The server does them, and the editor opens what they changed.
import { call } from '../../api/client.ts';
import { toast } from '../../stores/toasts.ts';
import { absorb, type Card, type Fetched, moveTo, range } from './card.ts';
import { actionName, t } from './messages.ts';
import { restatedWords } from './rows.ts';
import { inTurn, succeed } from './sentence.ts';
import { useWorkbench } from './workbench.ts';

export function restore(card: Card, entry: number): void {
  inTurn(async () => {
    const { items, retired } = await call('sentence/restore', { sentence: card.id, entry });
    if (retired.length) succeed(retired, items);
    else takeIn(card, items[0], true);
  });
}

export function clear(card: Card): void {
  inTurn(async () => {
    await call('sentence/clear', { sentence: card.id });
    takeIn(card, await call('sentence/get', { sentence: card.id }), true);
  });
}

/** Puts the cursor on the first cut that has changed, or on the one word whose fields have. */
export function takeIn(card: Card, fresh: Fetched, settles: boolean): void {
  const before = card.shown;
  const restated = restatedWords(card, fresh);
  card.revision++;
  card.changedElsewhere = false;
  absorb(card, fresh, { settles });
  const changed = range(0, before.length).find((gap) => before[gap] !== card.shown[gap]);
  if (changed !== undefined) moveTo(card, changed + 1);
  else if (restated.length === 1) moveTo(card, restated[0].start);
}

/** Opens the item that a step was made on. Other words of the same sentence are another item. */
function revisit(fresh: Fetched, { settles, anyWords }: { settles: boolean; anyWords: boolean }): void {
  const workbench = useWorkbench();
  const { trail, index } = workbench;
  const isIt = ({ id, span }: Card) => id === fresh.id && (anyWords || span?.start === fresh.span?.start);
  const places = range(0, trail.length).filter((place) => isIt(trail[place]));
  const place = places.findLast((other) => other <= index) ?? places[0];
  if (place === undefined) return workbench.show(fresh);
  takeIn(trail[place], fresh, settles);
  workbench.index = place;
}

export function step(direction: 'undo' | 'redo'): void {
  inTurn(async () => {
    const reverted = await call(`edit/${direction}`);
    if (!reverted) return toast(t(`${direction}.none`));
    const { action, sentences, restructured, span, skipped, blocked } = reverted;
    if (blocked) toast(t(`${direction}.blocked`, { action: actionName(action) }), 'warning');
    else if (skipped.length) toast(t(`${direction}.partly`), 'warning');
    else if (action !== 'decide') toast(t(`${direction}.done`, { action: actionName(action) }));
    if (action === 'word') useWorkbench().renew({ needed: true });
    if (action === 'bulk' || !sentences.length || (sentences.length > 3 && !restructured)) return;
    const items = await Promise.all(sentences.map((sentence) => call('sentence/get', { sentence, span })));
    const live = items.filter(({ state }) => state !== 'retired').sort((a, b) => a.position - b.position);
    if (!live.length) return;
    if (restructured) succeed(sentences, live);
    else revisit(live[0], { settles: action !== 'decide', anyWords: action === 'restore' });
  });
}
