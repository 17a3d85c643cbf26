import { launch } from './launch.ts';

// Not awaited: `app.whenReady()` never resolves under a top-level await.
void launch(process.argv);
