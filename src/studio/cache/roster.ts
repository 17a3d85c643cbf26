import { allDuties, dutiesOf, type Duty } from '../../project/assignments.ts';
import type { Project } from '../../project/project.ts';
import { followLog } from './follow.ts';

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

  /** The sentences that a person has yet to finish. */
  waitingFor(person: number): ReadonlySet<number> {
    this.current();
    return this.waitingSet(person);
  }

  /** While they have, they look up no colleague's vote: another's way with the same string would sway them. */
  hasBlindWork(person: number): boolean {
    const duties = this.current();
    return [...this.waitingSet(person)].some((id) => duties.get(id)!.length > 1);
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
