import type { Screen } from '../../screens.ts';

export default {
  path: '/backups',
  title: { en: 'Backups', ja: 'バックアップ' },
  order: 440,
  under: '/export',
  role: 'lead',
  component: () => import('./BackupsScreen.vue'),
} satisfies Screen;
