import { attempt } from '../../attempt.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Annotator } from '../../project/annotators.ts';
import { slicer } from '../../text/gaps.ts';
import { type Fields, pickFields, ROW_FIELDS } from '../../text/open-fields.ts';
import { wordAttributes } from '../attributes.ts';
import { followLog } from '../cache/follow.ts';
import type { Workspace } from '../cache/workspace.ts';

export interface GoldRow {
  fields: Fields;
  count: number;
}

/** The rows that a word has in gold, the commonest first. */
export type RowsOf = (word: string) => GoldRow[];

/** Reading a corpus's original lines takes seconds, so this many sentences are read between two requests. */
const AT_ONCE = 40;

/** The rows of train's gold by their word, so that what was typed once is offered before any model has learnt it. */
class GoldRows {
  private readonly byWord = new Map<string, Map<string, GoldRow>>();
  private readonly bySentence = new Map<number, GoldRow[]>();
  /** The last is read first, and that is the one most recently edited. */
  private unread: number[] = [];
  private isReading = false;
  private readonly catchUp: () => void;

  constructor(private readonly workspace: Workspace) {
    this.catchUp = followLog(workspace.project, (touched) => {
      if (touched) return void (this.unread = this.unread.concat(touched));
      this.byWord.clear();
      this.bySentence.clear();
      this.unread = [...workspace.gold.current().sentences.keys()];
    });
  }

  /** Reads some of what has changed, and leaves the rest for idle moments. */
  advance(): void {
    this.workspace.project.read(() => {
      this.catchUp();
      const { sentences } = this.workspace.gold.current();
      for (const id of this.unread.splice(-AT_ONCE)) {
        for (const row of this.bySentence.get(id) ?? []) row.count--;
        const sentence = sentences.get(id);
        this.bySentence.set(id, sentence?.split === 'train' ? this.add(sentence) : []);
      }
    });
    if (!this.unread.length || this.isReading) return;
    this.isReading = true;
    setTimeout(() => {
      this.isReading = false;
      // Whatever fails here fails again, and is reported, at the next request.
      attempt(() => this.advance());
    }).unref();
  }

  readonly rowsOf: RowsOf = (word) =>
    [...(this.byWord.get(word)?.values() ?? [])]
      .filter(({ count }) => count)
      .sort((a, b) => b.count - a.count);

  private add(sentence: GoldSentence): GoldRow[] {
    const slice = slicer(sentence.text);
    return wordAttributes(this.workspace.project, sentence, sentence.annotations).flatMap((word) => {
      const fields = pickFields(word, ROW_FIELDS);
      const [text, key] = [slice(word), JSON.stringify(fields)];
      if (key === '{}') return [];
      const rows = this.byWord.get(text) ?? new Map<string, GoldRow>();
      const row = rows.get(key) ?? { fields, count: 0 };
      this.byWord.set(text, rows.set(key, row));
      row.count++;
      return row;
    });
  }
}

const indexes = new WeakMap<Workspace, GoldRows>();

/** A person with blind work left gets none, since a colleague's row would sway them. */
export function goldRowsFor(workspace: Workspace, person: Annotator): RowsOf {
  if (workspace.roster.hasBlindWork(person.id)) return () => [];
  const index = indexes.get(workspace) ?? new GoldRows(workspace);
  indexes.set(workspace, index);
  index.advance();
  return index.rowsOf;
}
