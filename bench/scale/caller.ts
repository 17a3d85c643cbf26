import type { InputOf, OutputOf, RouteName } from '../../src/server/api.ts';
import { isOver, type JobState } from '../../src/studio/jobs/runner.ts';
import type { Studio } from '../../test/e2e/studio.ts';
import { jobsOf, until } from '../support/jobs.ts';
import type { Timings } from './timings.ts';

/** Times calls to a running studio, each with no job in its way. */
export class Caller {
  constructor(
    private readonly studio: Studio,
    private readonly timings: Timings,
  ) {}

  /** A job that the route starts is timed too, to its end, and so are those that the studio then starts by itself. */
  async call<Name extends RouteName>(name: Name, input?: InputOf<Name>, how = ''): Promise<OutputOf<Name>> {
    const output = await this.timings.time('route', name, how, () => this.studio.call(name, input));
    const ended = output?.task ? await this.timeJob(output, how) : output;
    await this.timeAutomaticJobs();
    return ended;
  }

  async timeAutomaticJobs(): Promise<void> {
    const { project } = await this.studio.call('hello');
    for (let job; project && (job = (await jobsOf(this.studio)).find((other) => !isOver(other)));)
      await this.timeJob(job, '');
  }

  /** For what is not a plain call with JSON. It is timed until the first bytes of its answer. */
  async fetch(name: string, init: RequestInit): Promise<void> {
    const { origin, searchParams } = new URL(this.studio.url);
    const headers = { authorization: `Bearer ${searchParams.get('token')}` };
    const body = await this.timings.time('route', name, '', async () => {
      const response = await fetch(`${origin}/api/${name}`, { headers, ...init });
      if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
      const reader = response.body!.getReader();
      await reader.read();
      return reader;
    });
    await body.cancel();
  }

  async timeJob({ id, task }: JobState, how: string): Promise<JobState> {
    const ended = () =>
      until(async () => (await jobsOf(this.studio)).find((job) => job.id === id && isOver(job)));
    const job = await this.timings.time('job', task, how, ended);
    if (job.failure) throw new Error(`${task}: ${job.failure.text.en}`);
    return job;
  }
}
