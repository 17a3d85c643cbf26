import type { SegmenterLearner, Task } from '../core/task.ts';
import { lstmLearner } from './lstm/learner.ts';
import { paperLearner } from './paper/learner.ts';
import { windowLearner } from './window/learner.ts';

/** By the `network` of a descriptor. */
export const LEARNERS: Record<string, (task: Task) => SegmenterLearner> = {
  window: windowLearner,
  paper: paperLearner,
  lstm: lstmLearner,
};
