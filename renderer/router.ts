import { watch, watchEffect } from 'vue';
import { createRouter, createWebHashHistory, type Router } from 'vue-router';
import { viewpoint } from './api/client.ts';
import { connection } from './api/events.ts';
import { say } from './i18n.ts';
import { scrollOnceLoaded } from './place.ts';
import { isOffered, screenAt, SCREENS } from './screens.ts';
import { useProject } from './stores/project.ts';

const START = '/start';
export const HOME = '/annotate';

export function createStudioRouter(): Router {
  const project = useProject();
  let stopScrolling = () => {};
  const router = createRouter({
    history: createWebHashHistory(),
    routes: [
      ...SCREENS.map(({ path, component }) => ({ path, component })),
      { path: '/:rest(.*)*', redirect: { path: HOME } },
    ],
    // `saved` comes with Back and with a reload, before the screen has its data.
    scrollBehavior(to, from, saved) {
      if (!saved && to.path === from.path) return;
      stopScrolling();
      stopScrolling = scrollOnceLoaded(document.documentElement, document.body, saved?.top ?? 0);
    },
  });
  router.beforeEach(({ path, matched }) => {
    // A browser never again tries a module that it once failed to fetch.
    if (connection.value !== 'online' && typeof matched[0].components?.default === 'function') return false;
    if (!project.ready) return true;
    if (!project.summary) return path === START || START;
    return isOffered(screenAt(path)!) || HOME;
  });
  // Another window may have opened or closed a project, and ids in the address belong to the old one.
  watch([viewpoint, () => project.ready], ([now], [, wasReady]) => {
    // A page that could not reach the server at first goes on to the screen that it was opened for.
    if (!wasReady) location.reload();
    else void router.replace(now ? HOME : START);
  });
  watchEffect(() => {
    const screen = screenAt(router.currentRoute.value.path);
    document.title = [screen && say(screen.title), project.summary?.name, 'Kireme']
      .filter(Boolean)
      .join(' · ');
  });

  return router;
}
