import { Package, Scale, Users } from '@lucide/vue';
import type { Screen } from '../../screens.ts';

export default [
  {
    path: '/team',
    title: { en: 'Team', ja: 'チーム' },
    order: 400,
    icon: Users,
    role: 'lead',
    notInPacket: true,
    component: () => import('./TeamScreen.vue'),
  },
  {
    path: '/adjudicate',
    title: { en: 'Adjudicate', ja: '裁定' },
    order: 410,
    icon: Scale,
    role: 'lead',
    notInPacket: true,
    component: () => import('./adjudicate/AdjudicateScreen.vue'),
  },
  {
    path: '/packets',
    title: { en: 'Packets', ja: 'パケット' },
    order: 420,
    icon: Package,
    role: 'lead',
    component: () => import('./packets/PacketsScreen.vue'),
  },
] satisfies Screen[];
