import type { z } from 'zod';
import { type Actor, type Annotator, leadOf, type Role } from '../project/annotators.ts';
import type { Project } from '../project/project.ts';
import type { Session } from '../studio/session/session.ts';
import { KiremeError } from '../text/message.ts';
import type { Host } from './host.ts';

/** Someone who came in by invitation, and the project that invited them. */
export interface Guest {
  person: Annotator;
  session: Session;
}

export interface Call {
  host: Host;
  /** Null for the lead, who has this launch's own token. */
  guest: Guest | null;
  seat: string;
  /** The uid of the project that the page believes is open, if it says. */
  expects?: string;
}

export interface ProjectContext {
  session: Session;
  project: Project;
  actor: Actor;
  host: Host;
}

/** One call of the API: `POST /api/NAME` with JSON in and out. */
export interface Route<Input extends z.ZodType = z.ZodType, Output = unknown> {
  /** The least role that may call it. */
  role: Role;
  input: Input;
  handle(call: Call, input: z.output<Input>): Output | Promise<Output>;
}

/** A route that needs no open project. */
export const hostRoute = <Input extends z.ZodType, Output>(
  role: Role,
  input: Input,
  handle: (host: Host, input: z.output<Input>, call: Call) => Output | Promise<Output>,
): Route<Input, Output> => ({ role, input, handle: (call, value) => handle(call.host, value, call) });

/** A route on the open project. */
export const route = <Input extends z.ZodType, Output>(
  role: Role,
  input: Input,
  handle: (context: ProjectContext, input: z.output<Input>) => Output | Promise<Output>,
): Route<Input, Output> => ({
  role,
  input,
  async handle({ host, guest, expects }, value) {
    const { session } = host;
    // An edit that waited out a restart must not land in another project.
    if (
      !session ||
      (guest && guest.session !== session) ||
      (expects !== undefined && expects !== session.uid)
    ) {
      throw new KiremeError(
        {
          en: 'That project is not open. Open it again.',
          ja: 'そのプロジェクトは開かれていません。もう一度開いてください。',
        },
        'no-project',
      );
    }
    const { project } = session;
    const actor: Actor = guest ? { ...guest.person, origin: 'studio' } : leadOf(project, 'studio');
    const output = await handle({ host, session, project, actor }, value);
    session.noticeSoon();
    return output;
  },
});
