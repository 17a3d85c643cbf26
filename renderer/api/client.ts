import { shallowRef } from 'vue';
import type { InputOf, OutputOf, RouteName } from '../../src/server/api.ts';
import { type Failure, KiremeError } from '../../src/text/message.ts';
import { keyDrawn } from '../typing.ts';
import { seatHeaders } from './seat.ts';

export type { InputOf, OutputOf, RouteName };

/** The input may be left out where the route needs none. */
export type Arguments<Name extends RouteName> =
  Record<string, never> extends InputOf<Name> ? [input?: InputOf<Name>] : [input: InputOf<Name>];

/** A call that failed. Its code is `offline` where no answer came. */
export class ApiError extends KiremeError {}

const OFFLINE = {
  en: 'Kireme is not answering. Start it again.',
  ja: 'Kireme が応答しません。起動し直してください。',
};

let expected: string | undefined;

/** Stands for the project that this page shows and the person who sees it. What was kept under another is dropped. */
export const viewpoint = shallowRef('');

/** Names the project that this page shows, so that the server refuses its calls if another is open. */
export function expectProject(uid: string | undefined, person?: number): void {
  expected = uid;
  viewpoint.value = uid ? `${uid}/${person}` : '';
}

export async function post<Output>(
  name: string,
  body: BodyInit,
  { project = expected, signal }: { project?: string; signal?: AbortSignal } = {},
): Promise<Output> {
  let response: Response;
  let output: unknown;
  try {
    const headers = { ...seatHeaders(), ...(project && { 'kireme-project': project }) };
    await keyDrawn();
    response = await fetch(`/api/${name}`, { method: 'POST', headers, body, signal });
    output = await response.json();
  } catch {
    throw new ApiError(OFFLINE, 'offline');
  }
  if (response.ok) return output as Output;
  const { text, code } = output as Failure;
  throw new ApiError(text, code);
}

export const call = <Name extends RouteName>(
  name: Name,
  ...[input]: Arguments<Name>
): Promise<OutputOf<Name>> => post(name, JSON.stringify(input ?? {}));
