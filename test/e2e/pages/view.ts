import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';

const SCREENS = new URL('../../../renderer/screens/', import.meta.url);

/** Where a screen needs more than its path to show something, or has several parts. */
const QUERIES = {
  '/annotate': ['?sentence=1&offset=4'],
  '/search': ['?text=天気', '?text=天気&mode=fields'],
  '/guidelines': ['', '?part=tags'],
  '/vocabulary': ['', '?part=dictionary'],
};

const declared = await Promise.all(
  readdirSync(SCREENS).map((name) => import(new URL(`${name}/screen.ts`, SCREENS).href)),
);

/** The address of every screen. A new screen is in this list as soon as it is in the router. */
export const ADDRESSES = declared
  .flatMap((module) => module.default)
  .flatMap(({ path }) => (QUERIES[path] ?? ['']).map((query) => path + query));

/** A page, with the means to tell when it has nothing more to do. */
export class View {
  private pending = new Set();

  constructor(
    readonly page,
    readonly studio,
  ) {
    page.on('request', (request) => request.url().includes('/api/events') || this.pending.add(request));
    page.on('requestfinished', (request) => this.pending.delete(request));
    page.on('requestfailed', (request) => this.pending.delete(request));
  }

  /** Loads the page anew, as a reload does. */
  async load(address) {
    await this.page.goto('about:blank');
    this.pending.clear();
    await this.studio.visit(this.page, address);
    await this.page.locator('main h1').waitFor({ state: 'attached' });
  }

  /** Whether every call has been answered and drawn. A timer runs after whatever the last answer set going. */
  async isQuiet() {
    if (this.pending.size) return false;
    const busy = await this.page.evaluate(async () => {
      await new Promise((resolve) => setTimeout(resolve));
      return !!document.querySelector('[aria-disabled=true]');
    });
    return !busy && !this.pending.size;
  }

  /** What a screen reader would find, less toasts and whatever matches `without`. */
  async contents(without = '') {
    return this.page.evaluate((without) => {
      const left = ['.toasts', without].filter(Boolean).join();
      const read = (node) => {
        if (node.nodeType === Node.TEXT_NODE) return node.data.trim() || [];
        if (!(node instanceof HTMLElement) || node.matches(left) || !node.checkVisibility()) return [];
        if (node.matches('[type=checkbox], [type=radio]')) return node.checked ? '☑' : '☐';
        if (node.matches('input, textarea, select')) return `[${node.value}]`;
        const inside = [...node.childNodes].flatMap(read);
        return node.matches('button')
          ? `<${inside.join(' ') || node.ariaLabel}${node.disabled ? ' off' : ''}>`
          : inside;
      };
      return read(document.querySelector('main'));
    }, without);
  }
}

export const hasNoJobs = async (studio) =>
  (await studio.call('jobs/list')).every(({ state }) => state !== 'queued' && state !== 'running');

/** Waits until `live` shows what the newly loaded `fresh` does, and gives that. */
export async function expectSame(live, fresh, message, without = '') {
  let shown;
  await expect(async () => {
    expect(await hasNoJobs(fresh.studio)).toBe(true);
    expect(await fresh.isQuiet()).toBe(true);
    shown = await fresh.contents(without);
    expect(await live.contents(without), message).toEqual(shown);
  }).toPass({ intervals: [20, 50, 100], timeout: 60_000 });
  return shown;
}
