import { FolderInput } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default {
  path: '/import',
  title: { en: 'Import', ja: '取り込み' },
  order: 200,
  icon: FolderInput,
  role: 'lead',
  notInPacket: true,
  component: () => import('./ImportScreen.vue'),
} satisfies Screen;
