import type { Conjugation } from '../../model/types.ts';
import type { Actor } from '../../project/annotators.ts';
import type { TagWorkspace } from './tag-index.ts';

/** The conjugations on offer: those that the models know, and those that the project's gold has besides. */
export async function conjugationsOf(workspace: TagWorkspace, actor: Actor, _: null): Promise<Conjugation[]> {
  const { latest, frozen } = await workspace.models.both();
  await workspace.tags.catchUp();
  // A rare form in gold could give a colleague's answer away.
  const inUse = workspace.roster.hasBlindWork(actor.id) ? [] : workspace.tags.inUse();
  const inGold = inUse.flatMap(({ tags: { pos, conjugationType: type, conjugationForm: form } }) =>
    pos && type ? { type, pos: [pos], forms: form ? [form] : [] } : [],
  );
  const known = [frozen, latest].flatMap((model) => model?.conjugations() ?? []);
  const types = new Map<string, Conjugation>();
  for (const { type, pos, forms } of [...known, ...inGold]) {
    const before = types.get(type) ?? { pos: [], forms: [] };
    types.set(type, {
      type,
      pos: [...new Set([...before.pos, ...pos])],
      forms: [...new Set([...before.forms, ...forms])],
    });
  }
  return [...types.values()];
}
