// Works out the forms of each conjugation type from words that have it.
import type { RowFields } from './columns.ts';
import { type Inflection, inflectionOf } from './inflection.ts';
import { hashOf, KIND, tableKey, type WordRow } from './keys.ts';
import type { TableWriter } from './table.ts';
import { Votes } from './votes.ts';

/** A spelling of a form is kept if it is so common beside the form's usual one, and beside the type's commonest form. */
const LEAST_SHARES = { ofForm: 0.25, ofType: 0.02 };

/** JUMAN lists the bare stem of every verb, but only that of an adjective such as 静かだ stands in text. */
const standsAlone = (form: string, { lemmaEnding }: Inflection): boolean =>
  !form.startsWith('語幹') || lemmaEnding === 'だ';

export class Paradigms {
  private readonly votes = new Votes<string, { fields: RowFields; inflection: Inflection }>();

  add(row: WordRow, weight: number): void {
    const { fields } = row;
    const inflection = fields.conjugationType && fields.conjugationForm && inflectionOf(row);
    if (!inflection) return;
    const name = `${fields.pos}\t${fields.conjugationForm}\t${inflection.lemmaEnding}\t${inflection.ending}`;
    this.votes.add(fields.conjugationType!, name, { fields, inflection }, weight);
  }

  /** @param least A form with less weight is left out. */
  write(table: TableWriter, least: number): void {
    for (const type of this.votes.keys()) {
      const ranked = this.votes.ranked(type);
      const usual = new Map<string, number>();
      for (const { value, weight } of ranked) {
        const form = value.fields.conjugationForm!;
        if (!usual.has(form)) usual.set(form, weight);
        if (
          weight <
          Math.max(least, LEAST_SHARES.ofForm * usual.get(form)!, LEAST_SHARES.ofType * ranked[0].weight)
        )
          continue;
        const tag = table.tag(value.fields);
        table
          .under(tableKey(KIND.paradigm, '', hashOf(type)))
          .number(tag)
          .byte(+standsAlone(form, value.inflection))
          .literal(value.inflection.lemmaEnding)
          .literal(value.inflection.ending);
      }
    }
  }
}
