import type { FieldGroup, Split, Standard } from '../text/corpus.ts';
import type { Change } from './cells.ts';
import type { Project } from './project.ts';

interface Named {
  uid: string;
  name: string;
}

export interface Settings {
  /** Identifies the project, and its copies, anywhere. */
  uid: string;
  /** Tells a backup or a saved copy from the file that it was made of. */
  copy: string;
  standard: Standard;
  /** What people annotate besides the cuts. */
  annotates: FieldGroup[];
  /** Whether an imported analyser's cuts are suggested in place of the model's. Its fields are offered either way. */
  importedCuts: boolean;
  /** How new documents are dealt. */
  dealing: {
    seed: number;
    shares: Record<Split, number>;
    /** Set if the last deal gave the documents up to this one exact proportions. */
    exact?: { lastDocument: number; stratified: boolean };
  };
  /** The run whose model makes suggestions; null for the starter, if there is one. */
  activeRun: number | null;
  /** The last runs that were in use before it, latest last. */
  earlierRuns: number[];
  /** The run whose model makes suggestions for dev and test, where there is no starter to do it. */
  frozenRun: number | null;
  /** Whether dev and test sentences come with suggestions. */
  assistHeldOut: boolean;
  /** Whether the model is updated in the background after some corrections. */
  learnAsYouGo: boolean;
  /** The parts of speech on offer; null for those of the word standard. */
  tagSet: string[] | null;
  /** Markdown. Earlier versions are in the log. */
  guidelines: string;
  /** The licence that the last export was given. */
  licence: string | null;
  /** What the cached ranks were computed from. */
  ranked: string;
  /** The word F1 that the lead wants of the corpus once the model has filled it. */
  targetF1: number | null;
  /** Each model's score on dev, as it was last worked out. */
  devScores: object | null;
  /** The learning curve as it was last measured. */
  forecast: object | null;
  /** Where the project was last served to a team, for invitations that are made by command. */
  teamOrigin: string | null;
  /** The people whose invitation was revoked, and who have not been invited since. */
  revoked: number[];
  /** How many imports have been purged. When it changes, whatever was kept in memory is void. */
  purges: number;
  /** A purge has yet to rewrite the file. */
  rewriteDue: boolean;
  /** The processes that are writing the file afresh. */
  rewriters: string[];
  /** Set in a project that was made from a packet. `source` is the import that holds its sentences. */
  packet: { uid: string; project: Named; person: Named; source: number } | null;
}

const DEFAULTS: Settings = {
  uid: '',
  copy: '',
  standard: 'juman',
  annotates: [],
  importedCuts: true,
  dealing: { seed: 1, shares: { train: 80, dev: 10, test: 10 } },
  activeRun: null,
  earlierRuns: [],
  frozenRun: null,
  assistHeldOut: true,
  learnAsYouGo: true,
  tagSet: null,
  guidelines: '',
  licence: null,
  ranked: '',
  targetF1: null,
  devScores: null,
  forecast: null,
  teamOrigin: null,
  revoked: [],
  purges: 0,
  rewriteDue: false,
  rewriters: [],
  packet: null,
};

export function getSetting<Key extends keyof Settings>(project: Project, key: Key): Settings[Key] {
  const value = project.value<string>('SELECT value FROM settings WHERE key = ?', key);
  return value === undefined ? DEFAULTS[key] : (JSON.parse(value) as Settings[Key]);
}

/** For bookkeeping. What a person changes goes through the log, as a `settingChange`. */
export function putSetting<Key extends keyof Settings>(
  project: Project,
  key: Key,
  value: Settings[Key],
): void {
  project.write(() => project.run('REPLACE INTO settings VALUES (?, ?)', key, JSON.stringify(value)));
}

export const settingChange = <Key extends keyof Settings>(key: Key, value: Settings[Key]): Change => ({
  cell: 'setting',
  key,
  value: JSON.stringify(value),
});

/** The entry that last changed a setting; 0 if none has. */
export const settingVersion = (project: Project, key: string): number =>
  project.value<number | null>(
    `SELECT max(entry_id) FROM changes WHERE sentence_id IS NULL AND cell = 'setting' AND key = ?`,
    key,
  ) ?? 0;

/** A person's last change to a setting that has not been undone, and is no undo itself. */
export const standingSettingEntry = (project: Project, key: string, person: number): number | undefined =>
  project.value(
    `SELECT e.id FROM changes c JOIN log e ON e.id = c.entry_id
     WHERE c.sentence_id IS NULL AND c.cell = 'setting' AND c.key = ? AND e.annotator_id = ? AND e.step != 'undo'
       AND NOT EXISTS (SELECT 1 FROM log later WHERE later.reverts = e.id) ORDER BY e.id DESC LIMIT 1`,
    key,
    person,
  );
