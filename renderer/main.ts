import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { dropRepeatedPresses } from './action.ts';
import { ApiError } from './api/client.ts';
import { i18n } from './i18n.ts';
import { createStudioRouter, HOME } from './router.ts';
import { screenAt } from './screens.ts';
import AppShell from './shell/AppShell.vue';
import { watchFinishLine } from './stores/finish.ts';
import { useProject } from './stores/project.ts';
import { toastFailure } from './stores/toasts.ts';
import { watchTyping } from './typing.ts';

dropRepeatedPresses();
watchTyping();

const app = createApp(AppShell).use(createPinia()).use(i18n);

function report(error: unknown): void {
  if (!(error instanceof ApiError)) console.error(error);
  toastFailure(error);
}
app.config.errorHandler = report;
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  report(event.reason);
});

watchFinishLine();

// The editor is fetched while the server loads the project.
void screenAt(HOME)!.component();
void useProject()
  .start()
  .then(() => app.use(createStudioRouter()).mount('#app'));
