import { ShieldCheck } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/backups',
  title: { en: 'Backups', ja: 'バックアップ' },
  order: 440,
  icon: ShieldCheck,
  role: 'lead',
  component: () => import('./BackupsScreen.vue'),
} satisfies Screen;
