import { Package, Users } from '@lucide/vue';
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
    under: '/team',
    role: 'lead',
    notInPacket: true,
    component: () => import('./adjudicate/AdjudicateScreen.vue'),
  },
  {
    path: '/packets',
    title: { en: 'Packets', ja: 'パケット' },
    order: 420,
    icon: Package,
    under: '/team',
    role: 'lead',
    component: () => import('./packets/PacketsScreen.vue'),
  },
] satisfies Screen[];
