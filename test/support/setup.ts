import fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeScratch, scratch } from './scratch.ts';

fc.configureGlobal({ seed: 20270102 });
// Keeps tests away from the recent projects and preferences of whoever runs them.
process.env.KIREME_HOME = scratch();
afterAll(removeScratch);
