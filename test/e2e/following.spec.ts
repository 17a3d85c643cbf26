import { expect, test } from './fixture.ts';
import { Editor, inOrder, stored } from './pages/editor.ts';
import { go } from './pages/navigation.ts';

const LINES = [
  '白い猫が鳴く',
  '天気予報を見た',
  '駅まで歩く',
  '雨が降る',
  '本を読む',
  '朝に走る',
  '夜は眠る',
];
const button = (page, name) => page.getByRole('button', { name });

test('a new word leaves the open sentence as it is, through a reload too, and the next sentences follow it', async ({
  open,
  studio,
  page,
}) => {
  await open('/annotate?mode=document&document=1', {
    raw: ['駅前広場で待つ', '駅前広場を歩く', '駅前広場は広い'],
  });
  const editor = new Editor(page);
  await editor.shows('駅前 / 広場 / で / 待つ');
  await editor.press(`Home ${'Shift+ArrowRight '.repeat(4)}a`);
  await editor.saved();
  await page.reload();
  await editor.shows('駅前 / 広場 / で / 待つ');
  await editor.press('Enter');
  await editor.shows('駅前広場 / を / 歩く');
  expect(await stored(studio, 1)).toBe('-|-||-');

  await editor.press('Home a');
  await expect(page.getByText('Already listed')).toBeVisible();
  await editor.press('Shift+A');
  await button(page, 'Remove 駅前広場').click();
  await expect(page.getByText('No words yet')).toBeVisible();
  await editor.press('Escape Enter');
  await editor.shows('駅前 / 広場 / は / 広い');
});

test('with no model, adding a word says that it cannot act', async ({ open, page }) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  await editor.reads(LINES[0]);
  await editor.press('a');
  await expect(page.getByText('until the project has a model')).toBeVisible();
});

test('the open sentence survives a reload and Back, and the keys work after any click', async ({
  open,
  page,
}) => {
  await open('/annotate?sentence=2', { standard: 'custom', raw: LINES });
  const editor = new Editor(page);
  await editor.reads(LINES[1]);
  await editor.press('Enter');
  await editor.saved();
  const text = await editor.text();
  await editor.press('Space');
  await editor.saved();
  const shown = await editor.words.textContent();
  await page.reload();
  await editor.shows(shown);
  await go(page, 'Search');
  await expect(editor.words).toHaveCount(0);
  await page.goBack();
  await editor.shows(shown);

  for (const control of ['Annotate', 'Annotate']) await go(page, control);
  await editor.press('Enter');
  await expect.poll(() => editor.text()).not.toBe(text);
  await editor.press('u');
  await editor.shows(shown);
});

test('after Restore the editor shows the restored project, and writes nothing stale into it', async ({
  open,
  studio,
  page,
}) => {
  await inOrder(open, LINES.slice(0, 2));
  const editor = new Editor(page);
  await editor.reads(LINES[0]);
  studio.cli('backup', studio.project);
  await editor.press('Space Enter Space');
  await editor.saved();
  await go(page, 'Export', 'Backups');
  await button(page, /^Restore$/)
    .first()
    .click();
  await expect(page).toHaveTitle(/restored/);
  await go(page, 'Annotate');
  await expect(editor.cursor).toContainText('suggested');
  await editor.press('Enter Enter');
  await expect(page.getByText('No sentences are left')).toBeVisible();
  await editor.saved();
  expect([await stored(studio, 1), await stored(studio, 2)]).toEqual(['|||||', '---|||']);
});

async function invited(studio, context, name) {
  const { url } = await studio.call('team/invite', { name });
  const page = await context.newPage();
  await page.goto(url);
  const editor = new Editor(page);
  await editor.words.waitFor();
  return editor;
}

test('an assignment comes next for someone who is already in the editor', async ({ studio, context }) => {
  studio.init({
    standard: 'custom',
    raw: Array.from({ length: 60 }, (_, i) => `${String.fromCodePoint(0x4e00 + i)}を見た`),
  });
  await studio.serve(studio.project);
  await studio.call('team/add', { name: 'A' });
  const editor = await invited(studio, context, 'A');
  const text = await editor.text();
  const renewed = editor.page.waitForResponse(
    async (response) => response.url().endsWith('queue/next') && (await response.text()).includes('assigned'),
  );
  await studio.call('team/assign', { people: ['A'], sentences: 3, overlap: 0 });
  await renewed;
  await editor.reads(text);
  await editor.press('Enter');
  await expect(editor.page.getByText('Assigned to you.')).toBeVisible();
});

test('a revoked window takes no work, and what it held is not saved under a new invitation', async ({
  studio,
  context,
}) => {
  studio.init({ standard: 'custom', raw: LINES });
  await studio.serve(studio.project);
  await studio.call('team/add', { name: 'A' });
  const old = await invited(studio, context, 'A');
  await old.hold('edit/save');
  await old.press('Enter');
  await expect(old.saving).toHaveText('Saving…');
  await studio.call('team/revoke', { name: 'A' });
  await expect(old.page.getByText('This window can no longer annotate')).toBeVisible();
  old.page.on('dialog', (dialog) => dialog.accept());
  await old.page.goto('about:blank');
  const editor = await invited(studio, context, 'A');
  await expect(editor.page.getByText('have not been saved')).toBeVisible();
  await editor.saved();
  expect((await studio.call('project/summary')).splits.train.complete).toBe(0);
});

test('a dispute and a ruling look like what they are, to the annotator and to the lead', async ({
  open,
  studio,
  page,
  context,
}) => {
  await open('/annotate?sentence=1', { standard: 'custom', raw: ['高血圧だ'] });
  const lead = new Editor(page);
  await lead.reads('高血圧だ');
  for (const name of ['A', 'B']) await studio.call('team/add', { name });
  studio.cli('team', 'assign', studio.project, 'A', 'B', '--sentences', '1', '--overlap', '100');
  const [a, b] = [await invited(studio, context, 'A'), await invited(studio, context, 'B')];
  await a.press('Space Enter');
  await button(a.page, 'Go back').filter({ hasText: 'Go back' }).click();
  await expect(a.cursor).toHaveText('高 血圧: decided cut (your vote, not gold yet)');
  await a.saved();
  await b.press('Enter');
  await expect(a.cursor).toHaveText('高 血圧: decided cut (disputed)');
  await expect(lead.cursor).toContainText('(disputed)');

  // Z takes a ruling back, and does not turn it into one for the suggestion.
  await lead.press('Space');
  await expect(a.cursor).toHaveText('高 血圧: decided cut (ruled by the lead)');
  await lead.press('z');
  await expect(a.cursor).toHaveText('高 血圧: decided cut (disputed)');
  await expect(lead.cursor).toContainText('(disputed)');

  await lead.press('Space Space');
  await expect(a.cursor).toHaveText('高 血圧: decided join (ruled by the lead)');
  await a.saved('Saved, but the ruling stands');
  await expect(a.page.getByText('Your own vote is kept: a cut between 高 and 血')).toBeVisible();
  await a.press('Space');
  await a.saved();
  await a.press('Space');
  await a.saved('Saved, but the ruling stands');
  await a.shows('高血圧 / だ');
  expect(await stored(studio, 1)).toBe('--|');
  await lead.press('Space');
  await lead.saved();
  expect(await stored(studio, 1)).toBe('|-|');
});

test('the lead rules for their own vote by making the word', async ({ studio, page }) => {
  studio.init({ standard: 'custom', raw: ['高血圧だ'] });
  await studio.serve(studio.project);
  await studio.call('edit/save', {
    uid: 'lead-vote',
    sentence: 1,
    action: 'confirm',
    base: '???',
    gaps: '--|',
  });
  studio.cli(
    'import',
    studio.project,
    studio.write('a.txt', '高 血圧 だ'),
    '--format',
    'words',
    '--annotator',
    'A',
  );
  await studio.visit(page, '/annotate?sentence=1&offset=1');
  const lead = new Editor(page);
  await expect(lead.cursor).toHaveText('高 血圧: decided join (disputed)');
  await lead.press('Home Shift+ArrowRight Shift+ArrowRight Shift+ArrowRight w');
  await lead.saved();
  expect(await studio.call('sentence/get', { sentence: 1 })).toMatchObject({ gold: '--|', status: 'raa' });
});

test('a document goes on where it was after an earlier sentence is joined', async ({ open, page }) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  await editor.reads(LINES[0]);
  await editor.press('Enter Enter Enter Enter Backspace Backspace Backspace Backspace Shift+J');
  for (const text of [LINES[0] + LINES[1], ...LINES.slice(2)]) {
    await editor.reads(text);
    await editor.press('Enter');
  }
  await expect(page.getByText('That was the end of the document')).toBeVisible();
});

test('a double click splits, joins, skips and brings back once', async ({ open, studio, page }) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  await editor.reads(LINES[0]);
  await button(page, 'Join to the next').dblclick();
  await editor.saved();
  await editor.reads(LINES[0] + LINES[1]);
  await editor.press('Home l l l');
  await button(page, 'Split the sentence').dblclick();
  await editor.saved();
  await editor.reads('白い猫');
  await button(page, /^Skip N?$|^Skip$/).dblclick();
  await editor.saved();
  await editor.reads(`が鳴く${LINES[1]}`);

  await editor.press('Shift+X Shift+X');
  await button(page, /^Excluded$/).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(2);
  await button(page, 'Bring back').first().dblclick();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/が鳴く/]);
  expect((await studio.call('excluded/list', { count: 9 })).total).toBe(1);
});

test('a list that was only passed over is not called empty, and the sitting follows undo', async ({
  open,
  page,
}) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  const confirmed = page.getByTestId('pace').getByRole('definition').first();
  await editor.reads(LINES[0]);
  await editor.press('Enter Enter Enter');
  await expect(confirmed).toHaveText('3');
  await editor.press('u u u');
  await expect(confirmed).toHaveText('0');
  await editor.press('Space n');
  await button(page, 'Unfinished').click();
  await editor.shows('白い / 猫 / が / 鳴 / く');
  await editor.press('n');
  await button(page, 'Go through it again').click();
  await editor.reads(LINES[0]);
  await editor.press('Enter');
  await expect(page.getByText('No sentence is left unfinished')).toBeVisible();
});
