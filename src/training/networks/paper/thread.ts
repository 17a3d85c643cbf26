// The second thread of a `PassPair`.
import { workerData } from 'node:worker_threads';
import { serve, type Share } from './pair.ts';

serve(workerData as Share);
