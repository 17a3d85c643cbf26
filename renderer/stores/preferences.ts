import { defineStore } from 'pinia';
import { reactive, watchEffect } from 'vue';
import type { Language } from '../../src/text/message.ts';
import { call } from '../api/client.ts';
import { i18n } from '../i18n.ts';

export const THEMES = ['system', 'light', 'dark'] as const;
export const TYPE_SIZES = { min: 20, max: 64, step: 4 };

export interface Preferences {
  language: Language;
  theme: (typeof THEMES)[number];
  /** Of the sentence in the editor, in pixels. */
  typeSize: number;
  /** The queue that the editor opens with. */
  queue: 'sentence' | 'word';
}

export const usePreferences = defineStore('preferences', () => {
  const values = reactive<Preferences>({
    language: navigator.language.startsWith('ja') ? 'ja' : 'en',
    theme: 'system',
    typeSize: 28,
    queue: 'sentence',
  });

  watchEffect(() => {
    const root = document.documentElement;
    root.lang = i18n.global.locale.value = values.language;
    root.dataset.theme = values.theme;
  });

  const adopt = (stored: object): void => void Object.assign(values, stored);

  async function set(changed: Partial<Preferences>): Promise<void> {
    adopt(changed);
    await call('preferences/set', changed);
  }

  return { values, adopt, set };
});
