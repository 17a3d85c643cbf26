import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { InputOf, OutputOf, RouteName } from '../../src/server/api.ts';
import type { StudioEvent } from '../../src/server/host.ts';
import { isOver, type JobState } from '../../src/studio/session/runner.ts';
import type { Studio } from '../../test/e2e/studio.ts';
import { jobsOf } from '../support/jobs.ts';
import type { Timings } from './timings.ts';

/** Times calls to a running studio, each with no job in its way. */
export class Caller {
  /** Emits each job's id when it ends. */
  private readonly endings = new EventEmitter();

  constructor(
    private readonly studio: Studio,
    private readonly timings: Timings,
  ) {}

  /** Follows jobs as a page does, since polling would take time from them. */
  async listen(): Promise<void> {
    const { body } = await this.fetch('events', {});
    // The stream breaks off when the server is stopped.
    const lines = createInterface(Readable.fromWeb(body)).on('error', () => {});
    lines.on('line', (line) => {
      const event: StudioEvent | null = line.startsWith('data: ')
        ? JSON.parse(line.slice('data: '.length))
        : null;
      if (event?.type === 'job' && isOver(event.job)) this.endings.emit(`${event.job.id}`, event.job);
    });
  }

  /** A job that the route starts is timed too, to its end, and so is the first of each that the studio starts itself. */
  async call<Name extends RouteName>(name: Name, input?: InputOf<Name>, how = ''): Promise<OutputOf<Name>> {
    const output = await this.timings.time('route', name, how, () => this.studio.call(name, input));
    const ended = output?.task ? await this.timeJob(output, how) : output;
    if ((await this.studio.call('hello')).project) await this.settle();
    return ended;
  }

  /** For what is not a plain call with JSON. */
  async fetch(name: string, init: RequestInit): Promise<Response> {
    const { origin, searchParams } = new URL(this.studio.url);
    const headers = { authorization: `Bearer ${searchParams.get('token')}` };
    const response = await this.timings.time('route', name, '', () =>
      fetch(`${origin}/api/${name}`, { headers, ...init }),
    );
    if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
    return response;
  }

  async timeJob({ id, task }: JobState, how = ''): Promise<JobState> {
    const job = await this.timings.time('job', task, how, () => this.ended(id));
    if (job.failure) throw new Error(`${task}: ${job.failure.text.en}`);
    return job;
  }

  private async ended(id: number): Promise<JobState> {
    const heard = once(this.endings, `${id}`);
    const job = (await jobsOf(this.studio)).find((other) => other.id === id)!;
    return isOver(job) ? job : (await heard)[0];
  }

  private async settle(): Promise<void> {
    for (let job; (job = (await jobsOf(this.studio)).find((other) => !isOver(other)));) {
      if (this.timings.has('job', job.task)) await this.studio.call('jobs/cancel', { job: job.id });
      await this.timeJob(job);
    }
  }
}
