import { FolderOutput } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/export',
  title: { en: 'Export', ja: '書き出し' },
  order: 220,
  icon: FolderOutput,
  role: 'lead',
  component: () => import('./ExportScreen.vue'),
} satisfies Screen;
