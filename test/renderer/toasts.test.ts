import { expect, test, vi } from 'vitest';
import { expectProject } from '../../renderer/api/client.ts';
import { toast, toasts } from '../../renderer/stores/toasts.ts';

vi.mock('../../renderer/api/seat.ts', () => ({}));

test('an Undo is not offered in another project', () => {
  expectProject('first', 1);
  toast('Ruled.', 'success', { label: 'Undo', run: () => {} });
  toast('Saved.');
  expectProject('first', 1);
  expect(toasts.value).toHaveLength(2);
  expectProject('restored', 1);
  expect(toasts.value.map(({ text }) => text)).toEqual(['Saved.']);
});
