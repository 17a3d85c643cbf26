import type { Component } from 'vue';
import type { Role } from '../src/project/annotators.ts';
import type { Message } from '../src/text/message.ts';
import { useProject } from './stores/project.ts';

/** What `screens/NAME/screen.ts` exports by default: one of these, or several. */
export interface Screen {
  path: string;
  title: Message;
  /** Its place in the navigation. A rule is drawn where the hundreds change. Without it, it is not listed. */
  order?: number;
  icon?: Component;
  /** The path of the screen that this one is a tab of. It then has no entry of its own in the sidebar. */
  under?: string;
  /** The least role that may see it. */
  role: Role;
  /** What is done here could never return to the lead from a packet's project, so it is not offered there. */
  notInPacket?: true;
  component: () => Promise<Component>;
}

const found = import.meta.glob<Screen | Screen[]>('./screens/*/screen.ts', {
  eager: true,
  import: 'default',
});

export const SCREENS = Object.values(found)
  .flat()
  .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));

export const screenAt = (path: string): Screen | undefined => SCREENS.find((screen) => screen.path === path);

/** The sidebar's entry that a screen belongs to, as a path. */
export const entryOf = ({ path, under }: Screen): string => under ?? path;

/** The screens on offer that share an entry with this one. */
export const tabsOf = (screen: Screen): Screen[] =>
  SCREENS.filter((other) => entryOf(other) === entryOf(screen) && isOffered(other));

export function isOffered({ role, notInPacket }: Screen): boolean {
  const project = useProject();
  return project.may(role) && !(notInPacket && project.summary?.isPacket);
}
