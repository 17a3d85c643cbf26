/** Data that a model has learnt from, or that it carries. */
export interface DataSource {
  /** Such as `KWDLC`, or the name of a file. */
  name: string;
  /** `gold` was annotated by people, `analyser` by a program, and `text` is raw. */
  role: 'gold' | 'analyser' | 'text' | 'dictionary';
  /** Its licence or conditions, in words. Null where Kireme was not told them, as for a project's own files. */
  terms: string | null;
  /** Who made it. */
  by?: string;
  url?: string;
  /** The project that brought it in. A starter's data has none. */
  project?: string;
  /** The teacher that learnt from it, where this model has it only at second hand. */
  through?: string;
}

/** What a model was made of. */
export interface Recipe {
  /** What its descendants call it: a starter's name, or that of the project that trained it. */
  name: string;
  /** What its line of training began with. A starter itself began from scratch. */
  start: 'scratch' | 'starter' | 'model' | 'unknown';
  /** The names of the models that it was fine-tuned from, oldest first. Its own project's runs are left out. */
  ancestors: string[];
  /** Its own data and dictionaries, and those of its ancestors and teachers. */
  sources: DataSource[];
  /** False if it descends from a file that recorded no recipe, so that there may be more sources. */
  complete: boolean;
}
