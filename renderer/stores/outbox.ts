import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Edit } from '../../src/studio/edit/edits.ts';
import { type Failure, toFailure } from '../../src/text/message.ts';
import { ApiError, post } from '../api/client.ts';
import { connection, onStudioEvent } from '../api/events.ts';
import { collect, collectedVersion, park, unpark } from '../api/parking.ts';
import { common } from '../messages.ts';
import { useProject } from './project.ts';
import { toast } from './toasts.ts';

type WithoutUid<E> = E extends unknown ? Omit<E, 'uid'> : never;
export type Draft = WithoutUid<Edit>;

interface Unsaved {
  project: string;
  person: number;
  /** An edit ends with the invitation that it was made under, even if the person is invited again. */
  invitation?: string | null;
  edit: Edit;
}

interface Refusal extends Unsaved {
  failure: Failure;
}

/** Failures that say nothing against the edit itself. */
const PASSING = ['offline', 'unauthorized', 'elsewhere', 'no-project', 'unavailable'];
const REVOKED: Failure = {
  text: {
    en: 'Edits that were still waiting when your invitation was revoked have not been saved.',
    ja: '招待が取り消された時点で保存待ちだった編集は、保存されませんでした。',
  },
  code: 'revoked',
};
const RETRY_MS = 1000;
/** A server that hangs counts as away. Sending an edit twice is safe. */
const PATIENCE_MS = 15_000;

/** Sends edits one at a time, in order, and holds each until the server has it on disk. */
export const useOutbox = defineStore('outbox', () => {
  const project = useProject();
  const waiting = shallowRef<Unsaved[]>([]);
  const refusals = shallowRef<Refusal[]>([]);
  /** Why the first edit cannot be sent just now. */
  const stalled = shallowRef<Failure>();
  /** Another window has taken this one's edits. It is said for as long as it holds, since nobody may be looking. */
  const handedOver = shallowRef(false);
  let sending: Promise<void> | undefined;
  let retry: ReturnType<typeof setTimeout>;
  let parked = false;
  /** The edits that were last parked. */
  let parkedUids = '';
  let recovering = Promise.resolve();

  const isOpen = (one: Unsaved) =>
    one.project === project.summary?.uid && one.person === project.summary.you.id;
  const pending = computed(() => waiting.value.filter(isOpen));
  const refused = computed(() => refusals.value.filter(isOpen));

  /** Puts all that is unsaved where a later launch finds it. */
  function keep(unsaved: Unsaved[] = waiting.value): boolean {
    if (parked && !unsaved.length) unpark();
    parked = unsaved.length > 0;
    const uids = unsaved.map(({ edit }) => edit.uid).join();
    // To park the same again at each retry could overwrite another window's note that it has collected them.
    if (parked && uids !== parkedUids && !park(unsaved, unsaved.at(-1)!.edit.uid)) return false;
    parkedUids = uids;
    return true;
  }

  /** Gives why the edit was not saved, if it was not. */
  async function deliverOne({ project: uid, invitation, edit }: Unsaved): Promise<Failure | undefined> {
    if (invitation && invitation !== project.summary?.you.invitation) return REVOKED;
    const options = { project: uid, signal: AbortSignal.timeout(PATIENCE_MS) };
    return post('edit/save', JSON.stringify(edit), options).then(() => undefined, toFailure);
  }

  async function deliver(): Promise<void> {
    for (let one: Unsaved | undefined; (one = pending.value[0]);) {
      const failure = await deliverOne(one);
      stalled.value = PASSING.includes(failure?.code ?? '') ? failure : undefined;
      if (stalled.value) {
        retry = setTimeout(flush, RETRY_MS);
        break;
      }
      if (failure?.code === 'revoked') toast(REVOKED.text, 'warning');
      else if (failure) refusals.value = [...refusals.value, { ...one, failure }];
      waiting.value = waiting.value.filter((other) => other !== one);
    }
    forgetCollected();
    if (!pending.value.length) stalled.value = undefined;
    keep();
    sending = undefined;
  }

  function flush(): Promise<void> {
    clearTimeout(retry);
    return (sending ??= Promise.resolve().then(deliver));
  }

  /** A page on a port that is gone can never save, so it leaves its edits to the window that collected them. */
  function forgetCollected(): void {
    const last = parked && stalled.value && connection.value !== 'online' ? collectedVersion() : undefined;
    const count = waiting.value.findIndex(({ edit }) => edit.uid === last) + 1;
    if (!count) return;
    waiting.value = waiting.value.slice(count);
    handedOver.value = true;
  }

  function send(draft: Draft): void {
    const { uid, you } = project.summary!;
    forgetCollected();
    handedOver.value = false;
    waiting.value = [
      ...waiting.value,
      {
        project: uid,
        person: you.id,
        invitation: you.invitation,
        edit: { ...draft, uid: crypto.randomUUID() },
      },
    ];
    // The screen says at once that it is kept, and the next failure may be long in coming.
    if (stalled.value) keep();
    void flush();
  }

  /** Resolves once the server has answered every edit so far, and rejects if it is away. */
  async function settled(): Promise<void> {
    while (pending.value.length) {
      await flush();
      if (stalled.value) throw new ApiError(stalled.value.text, stalled.value.code);
    }
  }

  function dismiss(sentence: number): void {
    refusals.value = refusals.value.filter((other) => !isOpen(other) || other.edit.sentence !== sentence);
  }

  /** Takes on what another window has parked for this project. */
  function adopt(found: Unsaved[]): boolean {
    const fresh = found.filter(({ edit }) => !waiting.value.some((other) => other.edit.uid === edit.uid));
    if (!found.some(isOpen)) return false;
    // The other window's copy is about to go, and that window may have collected this one's.
    parkedUids = '';
    if (!keep([...waiting.value, ...fresh])) return false;
    waiting.value = [...waiting.value, ...fresh];
    if (fresh.some(isOpen)) toast(common('recovered', { n: fresh.filter(isOpen).length }));
    return true;
  }

  /** What cannot be collected now stays parked for the next time. */
  const recover = (): Promise<void> =>
    (recovering = recovering.then(() => collect(adopt).catch(() => {})).then(() => void flush()));

  onStudioEvent('project', () => void recover());
  useEventListener('focus', recover);
  watch(connection, (now) => (handedOver.value &&= now !== 'online'));
  watch(
    () => project.summary?.uid,
    (_, before) => {
      if (waiting.value.some((one) => one.project === before)) toast(common('kept'), 'warning');
      void recover();
    },
  );
  useEventListener('beforeunload', (event) => {
    if (pending.value.length || refusals.value.length) event.preventDefault();
  });
  useEventListener('pagehide', () => keep([...refusals.value, ...waiting.value]));

  return { pending, refused, stalled, handedOver, send, settled, dismiss, recover };
});
