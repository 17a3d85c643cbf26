// Who this tab is. It names its seat in every call, so that a sign-in in another tab never changes it.
import { shallowRef } from 'vue';

const KEY = 'seat';

/** The token in the address that opened this page, which has become a cookie by now. */
const token = new URLSearchParams(location.search).get('token');
history.replaceState(history.state, '', location.pathname + location.hash);
if (token) sessionStorage.removeItem(KEY);

/** Null until the server has said who this is. */
export const seat = shallowRef(sessionStorage.getItem(KEY));

export function takeSeat(name: string): void {
  seat.value = name;
  sessionStorage.setItem(KEY, name);
}

export function seatHeaders(): Record<string, string> {
  if (seat.value) return { 'kireme-seat': seat.value };
  return token ? { authorization: `Bearer ${token}` } : {};
}
