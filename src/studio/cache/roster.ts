import type { Annotation, GoldSentence } from '../../project/annotations.ts';
import type { Annotator } from '../../project/annotators.ts';
import { allDuties, dutiesOf, type Duty } from '../../project/assignments.ts';
import type { Project } from '../../project/project.ts';
import { followLog } from './follow.ts';
import { blindView, hides } from '../../project/blind.ts';

/** Who is assigned what, in memory, kept current from the log. */
export class Roster {
  private duties = new Map<number, Duty[]>();
  private readonly waiting = new Map<number, Set<number>>();
  private readonly catchUp: () => void;

  constructor(private readonly project: Project) {
    this.catchUp = followLog(project, (touched) => this.refresh(touched));
  }

  /** Each assigned sentence's duties. */
  current(): ReadonlyMap<number, Duty[]> {
    this.catchUp();
    return this.duties;
  }

  /** The blind sentences that a person may not see into. */
  hiddenFrom(person: Annotator): Set<number> {
    return new Set([...this.current()].filter(([, duties]) => hides(duties, person)).map(([id]) => id));
  }

  /** The sentences that a person has yet to finish. */
  waitingFor(person: number): ReadonlySet<number> {
    this.current();
    return this.waitingSet(person);
  }

  /**
   * The layers that a person may look up outside the editor. While they have blind items to do, that is no other
   * person's on any sentence, since a colleague's way with the same string would sway them as much.
   */
  sight(person: Annotator): (sentence: Pick<GoldSentence, 'id' | 'annotations'>) => Annotation[] {
    const duties = this.current();
    const blindfolded = [...this.waitingSet(person.id)].some((id) => duties.get(id)!.length > 1);
    return ({ id, annotations }) => {
      if (hides(duties.get(id) ?? [], person)) return blindView(annotations, person);
      if (!blindfolded) return annotations;
      return annotations.filter(({ annotator }) => annotator === null || annotator === person.id);
    };
  }

  private refresh(touched: number[] | null): void {
    if (touched) return touched.forEach((id) => this.put(id, dutiesOf(this.project, id)));
    this.duties = new Map();
    this.waiting.clear();
    for (const [id, duties] of allDuties(this.project)) this.put(id, duties);
  }

  private put(id: number, duties: Duty[]): void {
    for (const { person } of this.duties.get(id) ?? []) this.waitingSet(person).delete(id);
    if (duties.length) this.duties.set(id, duties);
    else this.duties.delete(id);
    for (const { person, active, done } of duties) if (active && !done) this.waitingSet(person).add(id);
  }

  private waitingSet(person: number): Set<number> {
    if (!this.waiting.has(person)) this.waiting.set(person, new Set());
    return this.waiting.get(person)!;
  }
}
