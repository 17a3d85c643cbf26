// Who is calling. A browser's tabs share its cookies, so each sign-in has a cookie of its own, and a tab names the
// seat that it was opened with. An invitation that is tried in the lead's browser then leaves the lead's tabs alone.
import { timingSafeEqual } from 'node:crypto';
import { invitationIdOf, invitedWith } from '../project/invitations.ts';
import { KiremeError } from '../text/message.ts';
import { hashText } from '../text/random.ts';
import type { Host } from './host.ts';
import type { Guest } from './route.ts';

const LEAD_SEAT = 'lead';

export interface Caller {
  /** Null for the lead. */
  guest: Guest | null;
  token: string;
  /** Names the lead, or one invitation to one project. It lets nobody in. */
  seat: string;
}

const projectPart = (uid: string) => `${hashText(uid).toString(36)}-`;

function matches(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** The files are asked every time, so that an invitation that any process revokes ends at once. */
export function guestWith({ session }: Host, token: string): Guest | undefined {
  const person = session && invitedWith(session.project, token);
  return person ? { person, session } : undefined;
}

export function callerWith(host: Host, leadToken: string, token: string): Caller | undefined {
  if (matches(token, leadToken)) return { guest: null, token, seat: LEAD_SEAT };
  const guest = guestWith(host, token);
  return guest && { guest, token, seat: projectPart(guest.session.uid) + invitationIdOf(token) };
}

/** A restored backup or a copy has the invitations of the original, and their holders follow the lead to it. */
export const mayClaim = ({ guest, token, seat }: Caller, claimed: string): boolean =>
  claimed === seat || (!!guest && claimed.endsWith(`-${invitationIdOf(token)}`));

const REFUSALS = {
  unauthorized: {
    en: 'Open your invitation, or the address that Kireme printed when it started, token included. An invitation works only while its project is open; if it still does not, ask the lead for a new one.',
    ja: '招待リンクか、Kireme の起動時に表示されたアドレスを、トークンも含めて開いてください。招待リンクは、そのプロジェクトが開かれている間だけ使えます。それでも開けない場合は、リーダーに再発行を頼んでください。',
  },
  elsewhere: {
    en: 'The lead has closed this project for now. Your invitation works again when it is reopened.',
    ja: 'リーダーがこのプロジェクトを閉じています。もう一度開かれれば、同じ招待リンクで続けられます。',
  },
  revoked: {
    en: 'Your invitation has ended. To go on, ask the lead for a new one.',
    ja: 'この招待は終了しました。作業を続けるには、リーダーに新しい招待を頼んでください。',
  },
};

/** Says why the caller who claims `seat` was not let in. */
export function refusalOf({ session }: Host, seat = LEAD_SEAT): KiremeError {
  const isHere = session && seat.startsWith(projectPart(session.uid));
  const code = seat === LEAD_SEAT ? 'unauthorized' : isHere ? 'revoked' : 'elsewhere';
  return new KiremeError(REFUSALS[code], code);
}
