import { hasSection, jsonOf, section } from '../base/file';
import { firstItem, integerAt, member, nextItem, textAt } from '../base/json';
import { allocate } from '../base/memory';
import { Status } from '../base/status';
import { applyChanges } from '../linear';
import { MOST_SLOTS, setRowSettings, setRowTable, settings, WEIGHT_MASK } from './sources';
import { LABELS } from './tag-set';

/** A bit for each field of row.ts that the model knows. */
export function rowFields(): u32 {
  return settings.fields;
}

/** The address of a section that starts as a table does, or 0. */
function tableNamed(name: string): usize {
  const table = section(name);
  if (table.size < 12 || <usize>load<u32>(table.at) > (table.size - 12) >> 2) return 0;
  return <usize>load<u32>(table.at + (load<u32>(table.at) << 2), 8) <= table.size ? table.at : 0;
}

export function openRows(): Status {
  if (!hasSection('rows.header')) return Status.Ok;
  const header = jsonOf(section('rows.header').at, section('rows.header').size);
  let slot = 0;
  for (let item = firstItem(member(header, 'tables')); item; item = nextItem(item)) {
    const table = tableNamed(textAt(member(item, 'name')));
    if (!table || slot === MOST_SLOTS) return Status.Damaged;
    setRowTable(slot++, table, integerAt(member(item, 'kind')));
  }
  const tagSet = tableNamed('rows.tags');
  const base = section('rows.weights');
  if (!tagSet || (base.size && base.size !== <usize>WEIGHT_MASK + 1)) return Status.Damaged;
  const weights = allocate(WEIGHT_MASK + 1 + LABELS);
  memory.copy(weights, base.at, base.size);
  const changes = section('rows.weights.changes');
  applyChanges(weights, WEIGHT_MASK, changes.at, changes.size);
  memory.copy(weights + WEIGHT_MASK + 1, weights, LABELS);
  setRowSettings(
    integerAt(member(header, 'fields')),
    integerAt(member(header, 'script')),
    integerAt(member(header, 'letters')),
    integerAt(member(header, 'symbols')),
    tagSet,
    weights,
  );
  return Status.Ok;
}
