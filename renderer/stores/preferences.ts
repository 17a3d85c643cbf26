import { defineStore } from 'pinia';
import { reactive, watchEffect } from 'vue';
import type { Language } from '../../src/text/message.ts';
import { change } from '../api/query.ts';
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

  let saving = 0;

  /** What the server says while a change is being saved may predate that change. */
  function adopt(stored: object): void {
    if (!saving) Object.assign(values, stored);
  }

  async function set(changed: Partial<Preferences>): Promise<void> {
    Object.assign(values, changed);
    saving++;
    await change('preferences/set', changed).finally(() => saving--);
  }

  return { values, adopt, set };
});
