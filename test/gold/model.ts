// An independent account of data rules 4, 5 and 10. It imports nothing from src/.
//
// All that people can change is a cell, named `sentence/voice/subject`. A subject is a gap or a word's field, by its
// place in the document, so splitting and joining copy cells as they are.

export const PEOPLE = ['lead', 'A', 'B'];
export const FIELDS = ['pos', 'reading', 'lemma', 'upos', 'bunsetsu', 'basePhrase'];

export const gapAt = (place) => `gap ${place}`;
export const fieldAt = (start, end, field) => `${field} ${start} ${end}`;

/** Whether a gap or word lies within a sentence. A gap's place is that of the character after it. */
export function isWithin(subject, { start, end }) {
  const [kind, from, to] = subject.split(' ');
  return kind === 'gap' ? +from > start && +from < end : +from >= start && +to <= end;
}

export class Model {
  /** By id, retired ones too: `{id, document, start, end, text}`. */
  sentences = new Map();
  cells = new Map();
  /** `{id, person, action, step, reverted, changes, cells}`. */
  log = [];
  /** Answers that were saved and can be merged. */
  packets = [];
  /** A preview of a retagging that is still on someone's screen. */
  preview = null;

  /** A sentence's first word starts every larger unit, whatever was said of it. */
  get(sentence, voice, subject) {
    const value = this.cells.get(`${sentence.id}/${voice}/${subject}`);
    return value === 'I' && +subject.split(' ')[1] === sentence.start ? 'B' : value;
  }

  set(sentence, voice, subject, value) {
    const name = `${sentence.id}/${voice}/${subject}`;
    if (value === undefined) this.cells.delete(name);
    else this.cells.set(name, value);
  }

  /** A sentence's cells as `[voice, subject, value]`. */
  cellsOf({ id }, cells = this.cells) {
    return [...cells].flatMap(([name, value]) => {
      const [sentence, voice, subject] = name.split('/');
      return +sentence === id ? [[voice, subject, value]] : [];
    });
  }

  stateOf = (sentence) => this.get(sentence, 'sentence', 'state') ?? 'retired';

  inState(...states) {
    return [...this.sentences.values()]
      .filter((sentence) => states.includes(this.stateOf(sentence)))
      .sort((a, b) => a.document - b.document || a.start - b.start);
  }

  gapsOf = ({ start, end }) => Array.from({ length: end - start - 1 }, (_, i) => gapAt(start + i + 1));

  /** A person's edits in the studio lie over their packets. */
  voteOf = (sentence, person, subject) =>
    this.get(sentence, person, subject) ?? this.get(sentence, `${person} offline`, subject);

  assigneesOf = (sentence) => PEOPLE.filter((person) => this.get(sentence, 'assigned', person));

  hasFinished = (sentence, person) =>
    [person, `${person} offline`].some((voice) =>
      this.gapsOf(sentence).every((gap) => this.get(sentence, voice, gap)),
    );

  waitingFor = (person) =>
    this.inState('active').filter(
      (one) => this.assigneesOf(one).includes(person) && !this.hasFinished(one, person),
    );

  isSealed(sentence) {
    const assignees = this.assigneesOf(sentence);
    return assignees.length > 1 && !assignees.every((person) => this.hasFinished(sentence, person));
  }

  hasBlindWork = (person) => this.waitingFor(person).some((sentence) => this.isSealed(sentence));

  votersOn = (sentence, subject) =>
    PEOPLE.filter((person) => this.voteOf(sentence, person, subject) !== undefined);

  /** The different things that people say. An emptied field says nothing against a value. */
  opinionsOn(sentence, subject) {
    return [...new Set(PEOPLE.map((person) => this.voteOf(sentence, person, subject)).filter(Boolean))];
  }

  isRuled = (sentence, subject) => this.get(sentence, 'ruling', subject) !== undefined;

  isDisputed = (sentence, subject) =>
    !this.isSealed(sentence) &&
    !this.isRuled(sentence, subject) &&
    this.opinionsOn(sentence, subject).length > 1;

  /** A lemma or a UPOS goes with a part of speech, so while that is disputed, each side must have given it. */
  isOneSided(sentence, subject) {
    const pos = subject.replace(/^(lemma|upos)/, 'pos');
    if (pos === subject || !this.isDisputed(sentence, pos)) return false;
    const gave = (side) => (person) =>
      this.voteOf(sentence, person, pos) === side && this.voteOf(sentence, person, subject);
    return (
      this.opinionsOn(sentence, subject).length > 0 &&
      !this.opinionsOn(sentence, pos).every((side) => PEOPLE.some(gave(side)))
    );
  }

  /** Rule 4. */
  gold(sentence, subject) {
    if (this.isSealed(sentence) || this.isDisputed(sentence, subject)) return undefined;
    if (this.isRuled(sentence, subject)) return this.get(sentence, 'ruling', subject);
    if (this.isOneSided(sentence, subject)) return undefined;
    if (this.votersOn(sentence, subject).length) return this.opinionsOn(sentence, subject)[0] ?? '';
    return this.get(sentence, 'imported', subject);
  }

  goldGaps = (sentence) =>
    this.gapsOf(sentence)
      .map((gap) => this.gold(sentence, gap) ?? '?')
      .join('');

  /** The words that gold decides, as places in the document. */
  goldWords(sentence, gaps = this.goldGaps(sentence)) {
    let start = sentence.start;
    return gaps
      .split('|')
      .map((inner) => ({ start, end: (start += inner.length + 1), known: !inner.includes('?') }))
      .filter(({ known }) => known);
  }

  /** The spans that gold does not rule out as words. */
  possibleWords(sentence) {
    const marks = `|${this.goldGaps(sentence)}|`;
    return [...marks].flatMap((_, start) =>
      [...marks].flatMap((_, end) =>
        /^[|?][-?]*[|?]$/.test(marks.slice(start, end + 1))
          ? { start: sentence.start + start, end: sentence.start + end }
          : [],
      ),
    );
  }

  hasColleagues = (sentence, person, subject) =>
    this.votersOn(sentence, subject).some((other) => other !== person);

  /** What a person is shown of a gap. `blind` holds back what rests on a colleague. */
  shown(sentence, person, gap, blind) {
    const own = this.voteOf(sentence, person, gap) ?? '?';
    const [ruled, shared] = [this.isRuled(sentence, gap), this.hasColleagues(sentence, person, gap)];
    if (this.isSealed(sentence) || (blind && shared && !ruled))
      return { gold: '?', own, status: own === '?' ? '?' : 'o' };
    const gold = this.gold(sentence, gap) ?? '?';
    if (gold === '?') return { gold, own, status: this.isDisputed(sentence, gap) ? 'd' : '?' };
    return { gold, own, status: ruled ? 'r' : shared ? 'a' : 'g' };
  }

  /** Whether a person may know that anything is said of a field. */
  isSpokenOf(sentence, person, subject, blind) {
    if (this.voteOf(sentence, person, subject) !== undefined) return true;
    if (this.isSealed(sentence) || this.isHeldBack(sentence, person, subject, blind)) return false;
    return this.cellsOf(sentence).some((cell) => cell[1] === subject);
  }

  isHeldBack = (sentence, person, subject, blind) =>
    blind && this.hasColleagues(sentence, person, subject) && !this.isRuled(sentence, subject);

  /** The gold of a field as a person is shown it. That a part of speech is disputed may itself be held back. */
  goldFor(sentence, person, subject, blind) {
    if (this.isHeldBack(sentence, person, subject, blind)) return undefined;
    const hidesDispute = this.isHeldBack(sentence, person, subject.replace(/^\w+/, 'pos'), blind);
    return this.gold(sentence, subject) ?? (hidesDispute ? this.pending(sentence, subject) : undefined);
  }

  /** What would be gold, were it not one-sided. */
  pending(sentence, subject) {
    const isPending = this.isOneSided(sentence, subject) && !this.isDisputed(sentence, subject);
    return isPending ? this.opinionsOn(sentence, subject)[0] : undefined;
  }

  /** A change to a word's fields as `[subject, value]`s. A new tag empties the UPOS, and a bunsetsu starts a base phrase. */
  consequences(sentence, person, { start, end }, change, blind = false) {
    const now = (field) => {
      const subject = fieldAt(start, end, field);
      const isHidden = this.isHeldBack(sentence, person, subject, blind);
      return (
        this.goldFor(sentence, person, subject, blind) ??
        (isHidden ? undefined : this.pending(sentence, subject)) ??
        this.voteOf(sentence, person, subject)
      );
    };
    const follows = {};
    if (change.pos && now('pos') && change.pos !== now('pos') && now('upos')) follows.upos = '';
    if (change.bunsetsu === 'B' && now('basePhrase') === 'I') follows.basePhrase = 'B';
    if (change.basePhrase === 'I' && now('bunsetsu') === 'B') follows.bunsetsu = 'I';
    return Object.entries({ ...follows, ...change }).map(([field, value]) => [
      fieldAt(start, end, field),
      value,
    ]);
  }

  /** Where others have spoken the lead rules. Everything else is a vote. `seen` is the gold that they saw. */
  decide(sentence, person, subject, value, seen = this.gold(sentence, subject)) {
    const spoken = this.isRuled(sentence, subject) || this.hasColleagues(sentence, person, subject);
    if (person !== 'lead' || !spoken || this.isSealed(sentence)) return [person, subject, value];
    return value === seen ? null : ['ruling', subject, value];
  }

  /** Applies `[voice, subject, value]`s that were all worked out beforehand. */
  write(sentence, writes) {
    for (const write of writes) if (write) this.set(sentence, ...write);
  }

  /** Retires `old`. Each of `parts` takes the cells that lie within it, and every assignee. */
  replace(old, parts) {
    for (const part of parts) {
      this.sentences.set(part.id, part);
      for (const [voice, subject, value] of old.flatMap((sentence) => this.cellsOf(sentence))) {
        if (voice === 'assigned' || (voice !== 'answers' && voice !== 'sentence' && isWithin(subject, part)))
          this.set(part, voice, subject, value);
      }
      this.set(part, 'sentence', 'state', 'active');
    }
    for (const sentence of old) this.set(sentence, 'sentence', 'state', undefined);
  }

  /** Keeps a packet's answers, and gives each sentence that they touch all of the person's answers, the latest on top. */
  merge({ person, order, answers }) {
    const name = (packet) => `${person} ${packet}`;
    const fresh = answers.filter(({ sentence }) => !this.get(sentence, 'answers', name(order)));
    for (const { sentence, said } of fresh) this.set(sentence, 'answers', name(order), JSON.stringify(said));
    const overlap = (a, b) => a.document === b.document && a.start < b.end && b.start < a.end;
    for (const sentence of this.inState('active', 'excluded')) {
      if (!fresh.some((answer) => overlap(answer.sentence, sentence))) continue;
      const voice = `${person} offline`;
      for (const [other, subject] of this.cellsOf(sentence))
        if (other === voice) this.set(sentence, voice, subject);
      for (const packet of this.packets.filter((one) => one.person === person)) {
        for (const answer of packet.answers.filter((one) => overlap(one.sentence, sentence))) {
          const said = JSON.parse(this.get(answer.sentence, 'answers', name(packet.order)) ?? '[]');
          for (const [subject, value] of said)
            if (isWithin(subject, sentence)) this.set(sentence, voice, subject, value);
        }
      }
    }
  }

  /** Logs the difference between `before` and the cells as they are. */
  record(entry, before) {
    const changes = [...new Set([...before.keys(), ...this.cells.keys()])]
      .map((name) => ({ name, before: before.get(name), after: this.cells.get(name) }))
      .filter(({ before, after }) => before !== after);
    this.log.push({ step: 'do', ...entry, changes, cells: new Map(this.cells) });
  }

  /** Rule 5: what has changed since is left alone, and so is a sentence that has been split or joined. */
  revert({ action, changes }) {
    const restructures = action === 'split' || action === 'join';
    for (const { name, before, after } of changes) {
      const [id, voice, subject] = name.split('/');
      const isGone = !restructures && voice !== 'answers' && this.stateOf({ id }) === 'retired';
      if (!isGone && this.cells.get(name) === after) this.set({ id }, voice, subject, before);
    }
  }

  /** The entry that a person's next undo or redo takes back, among those of some actions. */
  nextToRevert(person, step, actions) {
    const own = this.log.filter((entry) => entry.person === person && actions.includes(entry.action));
    if (step === 'undo') return own.findLast((entry) => entry.step !== 'undo' && !entry.reverted);
    const last = own.findLast((entry) => entry.step === 'do' || (entry.step === 'undo' && !entry.reverted));
    return last?.step === 'undo' ? last : undefined;
  }

  copy() {
    const { sentences, cells, log, packets } = this;
    return Object.assign(new Model(), structuredClone({ sentences, cells, log, packets }));
  }
}
