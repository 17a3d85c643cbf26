// What holds for every screen: it shows what a reload would, and a double click acts once.
import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../src/package.ts';
import { SENTENCES } from '../support/sentences.ts';
import { expect, test } from './fixture.ts';
import { ADDRESSES, expectSame, hasNoJobs, View } from './pages/view.ts';
import { Studio } from './studio.ts';

const VOTES = { A: ['天気 予報 だ', '高 血圧 だ'], B: ['天気予報 だ', '高血圧 だ'] };
const joined = (line) => line.replaceAll(' ', '');

function importLines(studio, name, lines, ...flags) {
  studio.cli('import', studio.project, studio.write(name, lines.join('\n')), '--format', 'words', ...flags);
}

let prepared;

test.beforeAll(() => {
  const studio = (prepared = new Studio(mkdtempSync(join(tmpdir(), 'kireme-'))));
  const raw = ['明日の天気を聞く', ...[...VOTES.A, '今日の天気を聞く', ...SENTENCES.slice(0, 6)].map(joined)];
  studio.init({ raw, gold: ['天気 が よい', ...SENTENCES.slice(10, 30)] });
  studio.cli('annotates', studio.project, 'tags,readings,units');
  importLines(studio, 'dev.txt', SENTENCES.slice(30, 40), '--as', 'gold', '--split', 'dev');
  for (const [name, lines] of Object.entries(VOTES)) importLines(studio, name, lines, '--annotator', name);
  studio.cli('team', 'assign', studio.project, 'A', '--sentences', '2');
});
test.afterAll(() => rmSync(prepared.folder, { recursive: true }));

test.beforeEach(async ({ studio }) => {
  copyFileSync(prepared.project, studio.project);
  await studio.serve(studio.project);
  await studio.call('guidelines/save', { text: '# 複合語\n`天気|予報`', base: 0 });
});

const untilNoJobs = (studio) => expect.poll(() => hasNoJobs(studio), { timeout: 60_000 }).toBe(true);

async function finish(studio, route, input) {
  const { id } = await studio.call(route, input);
  await untilNoJobs(studio);
  return (await studio.call('jobs/list')).find((job) => job.id === id).result;
}

/** Not of the sentence that is open in the editor, which alone stays as it was shown. */
const edit = (studio, fields) => studio.call('edit/save', { uid: randomUUID(), sentence: 4, ...fields });

/** A call stands for another window, whose every act is one. */
const CHANGES = {
  'a confirmation in another window': (studio) =>
    edit(studio, { action: 'confirm', base: '???????', gaps: '-||-||-' }),
  'an undo by command': (studio) => studio.cli('undo', studio.project),
  'a flag in another window': (studio) => edit(studio, { action: 'flag', note: '要確認' }),
  'a word in another window': (studio) => studio.call('dictionary/add', { word: '天気予報' }),
  'guidelines and tags in another window': async (studio) => {
    const [{ version }, tags] = [await studio.call('guidelines/get'), await studio.call('tags/set')];
    await studio.call('guidelines/save', { text: '# 助詞\n`天気|を`', base: version });
    await studio.call('tags/save', { base: tags, tags: [...tags, '新語'] });
  },
  'a ruling in another window': (studio) =>
    studio.call('disputes/rule', { text: '天気予報', gaps: '-|-', cases: [{ sentence: 2, start: 0 }] }),
  'a new name by command, which the log does not hold': (studio) =>
    studio.cli('team', 'rename', studio.project, 'B', 'C'),
  'a packet by a job': (studio) =>
    finish(studio, 'packets/make', { name: 'A', folder: studio.folder, file: 'a' }),
  'an import by command': (studio) => importLines(studio, 'more.txt', ['天気 が 悪い'], '--as', 'gold'),
  'a deal by command': (studio) => studio.cli('deal', studio.project, '--shares', '50/30/20'),
  'another model in another window': async (studio) => {
    const { id } = await finish(studio, 'runs/import', { path: packagePath('models', 'juman.kmodel') });
    await studio.call('runs/activate', { run: id });
  },
  'a backup by command, which leaves the project as it is': (studio) => studio.cli('backup', studio.project),
};

test('after each kind of change, every screen shows what a reload shows', async ({
  studio,
  browser,
  page,
}) => {
  test.setTimeout(1_200_000);
  const fresh = new View(page, studio);
  const live = new Map();
  for (const address of ADDRESSES) {
    // Each in a browser of its own, as one keeps only six connections to a server.
    live.set(address, new View(await browser.newPage(), studio));
    await live.get(address).load(address);
  }
  async function compare(change) {
    const shown = [];
    await fresh.load(ADDRESSES[0]);
    for (const [address, view] of live) {
      // No screen has been open in this page before, so each starts from nothing.
      await page.evaluate((hash) => (location.hash = hash), address);
      shown.push(await expectSame(view, fresh, `${address} after ${change}`));
    }
    return shown;
  }
  try {
    let before = await compare('opening');
    for (const [name, make] of Object.entries(CHANGES)) {
      await make(studio);
      const after = await test.step(name, () => compare(name));
      expect(after, `${name} shows somewhere`).not.toEqual(before);
      before = after;
    }
  } finally {
    for (const view of live.values()) await view.page.context().close();
  }
});

/** All that a press can change: the project, the team, the jobs that were asked for, and the files. */
async function stateOf(studio) {
  const [{ uid, entry, model }, { people }, jobs] = await Promise.all(
    ['project/summary', 'team/list', 'jobs/list'].map((route) => studio.call(route)),
  );
  const follows = ({ automatic, task }) => automatic || ['evaluate', 'leaks'].includes(task);
  return {
    ...{ uid, entry, run: model?.run, people },
    jobs: jobs.filter((job) => !follows(job)).at(-1)?.id,
    files: readdirSync(studio.folder).filter((name) => !/-(wal|shm|shadow|stamp)$|^\./.test(name)),
  };
}

/** Presses twice, the second time only when all that the first press began has ended. */
async function pressTwice(view, button, name) {
  const { page, studio } = view;
  const settle = () =>
    expect(async () => {
      // Training would take long, and to see that it was asked for once is enough.
      for (const { id, task } of await studio.call('jobs/list'))
        if (['train', 'improve', 'pretrain', 'distill'].includes(task))
          await studio.call('jobs/cancel', { job: id });
      expect((await hasNoJobs(studio)) && (await view.isQuiet())).toBe(true);
    }).toPass({ intervals: [20, 50, 100], timeout: 60_000 });
  await button.click();
  await settle();
  const once = await stateOf(studio);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await settle();
  expect(await stateOf(studio), `the second click on "${name}"`).toEqual(once);
  await expect(page.getByRole('alert'), `errors after "${name}"`).toHaveCount(0);
}

/** Every row of a list has the same buttons, so a button is known by its look and its place in its row. */
const kindsOf = (buttons) =>
  buttons.evaluateAll((all) =>
    all.map((button) => {
      const row = button.closest('tr, li');
      const name = button.ariaLabel ?? button.textContent.trim();
      const icon = button.querySelector('svg')?.classList.value;
      const place = row && [...row.querySelectorAll('button')].indexOf(button);
      return { name, kind: row ? `${row.className} ${place} ${icon}` : name };
    }),
  );

const PRESSABLE = 'button:enabled:visible:not([data-repeats], [data-repeats] *, .toasts *)';

for (const address of ADDRESSES) {
  test(`${address}: each button acts once on a double click, and leaves what a reload shows`, async ({
    studio,
    page,
  }) => {
    await studio.call('dictionary/add', { word: '高血圧' });
    await studio.call('backups/make');
    const view = new View(page, studio);
    const buttons = page.locator('main').locator(PRESSABLE);
    const dialog = page.getByRole('dialog');
    const pressed = new Set();
    for (let moved = true; ;) {
      if (moved) {
        await untilNoJobs(studio);
        await studio.call('projects/open', { path: studio.project });
        await view.load(address);
      }
      await expect
        .poll(async () => (await hasNoJobs(studio)) && view.isQuiet(), { intervals: [50] })
        .toBe(true);
      const kinds = await kindsOf(buttons);
      const index = kinds.findIndex(({ kind }) => !pressed.has(kind));
      if (index < 0) break;
      const { kind, name } = kinds[index];
      pressed.add(kind);
      // What the screen asks for by name is filled in, so that the button has something to do.
      for (const field of await page.locator('main input[required]:not([type]):visible').all())
        if (!(await field.inputValue())) await field.fill(`試し${pressed.size}`);
      await pressTwice(view, buttons.nth(index), name);
      const goAhead = dialog.locator('.primary:enabled, .danger:enabled');
      if ((await goAhead.count()) && !(await dialog.getByLabel('Path').count()))
        await pressTwice(view, goAhead.last(), `${name}, in its dialog`);
      if (await dialog.count()) await page.keyboard.press('Escape');
      moved =
        !page.url().includes(`#${address.split('?')[0]}`) ||
        (await studio.call('project/summary')).path !== studio.project;
    }

    // A window that this one opens starts with its place, as a reload does once the page has been told that it goes.
    await page.evaluate(() => dispatchEvent(new Event('pagehide')));
    const [twin] = await Promise.all([
      page.waitForEvent('popup'),
      page.evaluate(() => void open(location.href)),
    ]);
    await twin.locator('main h1').waitFor({ state: 'attached' });
    // A notice may report on the last action, which a reload forgets.
    await expectSame(view, new View(twin, studio), `${address} after its own buttons`, '.notice');
    await twin.close();
  });
}
