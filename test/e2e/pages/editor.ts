import { expect } from '@playwright/test';

/** The editor, as an annotator meets it. Sentences are written as words between ` / `. */
export class Editor {
  words;
  cursor;
  saving;
  cells;

  constructor(readonly page) {
    this.words = page.getByTestId('words');
    this.cursor = page.getByTestId('cursor');
    this.saving = page.getByTestId('saving');
    this.cells = page.getByTestId('board').locator('.cell');
  }

  /** Presses keys that are named between spaces. */
  async press(keys) {
    for (const key of keys.split(' ')) await this.page.keyboard.press(key);
  }

  /** Compares exactly: `toHaveText` would fold spaces. */
  shows(words) {
    return expect.poll(() => this.words.textContent()).toBe(words);
  }

  async text() {
    return (await this.words.textContent()).replaceAll(' / ', '');
  }

  reads(text) {
    return expect.poll(() => this.text()).toBe(text);
  }

  /** Waits until every key so far has been played and its edit is on disk. */
  async saved(status = 'Saved') {
    await expect(this.page.getByRole('application')).toHaveAttribute('aria-busy', 'false');
    await expect(this.saving).toHaveText(status);
  }

  /** The middle of the gap at an offset. */
  async pointAt(offset) {
    const { x, y, width, height } = await this.cells
      .and(this.page.locator(`[data-end="${offset}"]`))
      .boundingBox();
    return [x + width - 2, y + height / 2];
  }

  /**
   * Keeps calls of a route from the server until the returned function is called, which may make them fail instead.
   * It is done in the page, since `page.route` takes hold only some time after it has resolved.
   */
  async hold(route) {
    const gate = await this.page.evaluateHandle((route) => {
      const gate = {};
      const opened = new Promise((resolve) => (gate.open = resolve));
      const { fetch } = window;
      window.fetch = async (url, options) => {
        if (url === `/api/${route}` && (await opened) === 'fail') throw new TypeError('Failed to fetch');
        return fetch(url, options);
      };
      return gate;
    }, route);
    return (outcome = 'pass') => gate.evaluate((gate, outcome) => gate.open(outcome), outcome);
  }
}

/** What the project has as gold for a sentence's gaps. */
export const stored = async (studio, sentence) => (await studio.call('sentence/get', { sentence })).decided;

/** With no model, the suggestion cuts where the script changes, and a document keeps its order. */
export const inOrder = (open, raw, annotates) =>
  open('/annotate?mode=document&document=1', { standard: 'custom', raw, annotates });
