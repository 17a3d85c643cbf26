-- Gaps are stored as text, one mark between each two code points: | cut, - joined, ? unknown.

-- Values are JSON.
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE annotators (
  id   INTEGER PRIMARY KEY,
  uid  TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL UNIQUE,
  role TEXT NOT NULL CHECK (role IN ('lead', 'annotator'))
) STRICT;

-- All that an import adds hangs from its row, so one update shows or hides the whole of it.
CREATE TABLE imports (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  state   TEXT NOT NULL CHECK (state IN ('pending', 'published', 'withdrawn')),
  label   TEXT NOT NULL,
  role    TEXT NOT NULL CHECK (role IN ('gold', 'suggestion', 'raw')),
  -- The process that is writing a pending import.
  owner   TEXT NOT NULL,
  summary TEXT
) STRICT;

CREATE TABLE files (
  id        INTEGER PRIMARY KEY,
  import_id INTEGER NOT NULL REFERENCES imports,
  name      TEXT NOT NULL,
  format    TEXT NOT NULL,
  encoding  TEXT NOT NULL,
  bom       INTEGER NOT NULL,
  newline   TEXT NOT NULL
) STRICT;
CREATE INDEX files_by_import ON files (import_id);
CREATE INDEX files_by_name ON files (name);

CREATE TABLE documents (
  id      INTEGER PRIMARY KEY,
  -- Derived from the name and content, so two projects that import one file agree on it.
  uid     TEXT NOT NULL UNIQUE,
  -- Its first file: KNBC has one for each sentence.
  file_id INTEGER NOT NULL REFERENCES files,
  -- The file's own id for the document.
  name    TEXT,
  genre   TEXT,
  -- A hash of its text. A document with no name is dealt by this.
  content TEXT NOT NULL
) STRICT;
CREATE INDEX documents_by_file ON documents (file_id);

-- Text is never rewritten. No index here is on a hash, which would make a large import quadratic in I/O.
CREATE TABLE sentences (
  id          INTEGER PRIMARY KEY,
  import_id   INTEGER NOT NULL,
  document_id INTEGER NOT NULL REFERENCES documents,
  file_id     INTEGER NOT NULL,
  -- The globally unique id is the document's uid, a hyphen and this number.
  ordinal     INTEGER NOT NULL,
  -- Reading order. It is fractional where a sentence was split.
  position    REAL NOT NULL,
  split       TEXT NOT NULL CHECK (split IN ('train', 'dev', 'test')),
  split_given INTEGER NOT NULL,
  state       TEXT NOT NULL DEFAULT 'active' CHECK (state IN ('active', 'excluded', 'retired')),
  -- The file's own id for the sentence.
  name        TEXT,
  text        TEXT NOT NULL
) STRICT;
CREATE INDEX sentences_in_order ON sentences (document_id, position);
CREATE INDEX sentences_by_name ON sentences (name) WHERE name IS NOT NULL;
CREATE INDEX sentences_by_split ON sentences (split, import_id, state);

-- Splitting or joining retires sentences and makes successors.
CREATE TABLE successions (
  successor_id   INTEGER NOT NULL REFERENCES sentences,
  predecessor_id INTEGER NOT NULL REFERENCES sentences,
  PRIMARY KEY (successor_id, predecessor_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX successions_by_predecessor ON successions (predecessor_id);

-- The content of each document that came in or went out, so that it is known when it comes again.
-- An exported file's bytes have a row too, with no sentences.
CREATE TABLE fingerprints (
  hash      TEXT NOT NULL,
  -- Null for an export.
  import_id INTEGER REFERENCES imports,
  -- JSON: sentence ids in order, as [first, count] runs.
  sentences TEXT NOT NULL
) STRICT;
CREATE INDEX fingerprints_by_hash ON fingerprints (hash);

-- One voice on the gaps. An annotator has a layer of their own, and one more for each import in their name.
CREATE TABLE layers (
  id           INTEGER PRIMARY KEY,
  kind         TEXT NOT NULL CHECK (kind IN ('ruling', 'annotator', 'imported', 'suggestion')),
  annotator_id INTEGER REFERENCES annotators,
  import_id    INTEGER REFERENCES imports,
  CHECK ((kind = 'annotator') = (annotator_id IS NOT NULL))
) STRICT;

CREATE TABLE annotations (
  sentence_id INTEGER NOT NULL REFERENCES sentences,
  layer_id    INTEGER NOT NULL REFERENCES layers,
  gaps        TEXT NOT NULL,
  -- JSON: reading, lemma and tags by span.
  attributes  TEXT,
  -- Whether a suggestion was on screen when this was decided.
  assisted    INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (sentence_id, layer_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX annotations_by_layer ON annotations (layer_id);

-- An imported sentence's lines, with its comments, attributes and dependencies.
CREATE TABLE originals (
  sentence_id INTEGER NOT NULL REFERENCES sentences,
  layer_id    INTEGER NOT NULL REFERENCES layers,
  format      TEXT NOT NULL,
  lines       TEXT NOT NULL,
  PRIMARY KEY (sentence_id, layer_id)
) STRICT;

CREATE TABLE marks (
  sentence_id  INTEGER NOT NULL REFERENCES sentences,
  annotator_id INTEGER NOT NULL REFERENCES annotators,
  kind         TEXT NOT NULL CHECK (kind IN ('skip', 'flag')),
  note         TEXT NOT NULL,
  PRIMARY KEY (sentence_id, annotator_id, kind)
) STRICT, WITHOUT ROWID;

-- The project's own words. Values are JSON.
CREATE TABLE dictionary (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Findings of the audit that a person marked as intended.
CREATE TABLE intended (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- Append-only. An undo or redo is an entry that reverts another.
CREATE TABLE log (
  id           INTEGER PRIMARY KEY,
  -- Chosen by the sender, so that an edit that is sent twice counts once.
  uid          TEXT NOT NULL UNIQUE,
  annotator_id INTEGER NOT NULL REFERENCES annotators,
  at           TEXT NOT NULL,
  origin       TEXT NOT NULL,
  action       TEXT NOT NULL,
  step         TEXT NOT NULL CHECK (step IN ('do', 'undo', 'redo')),
  reverts      INTEGER UNIQUE REFERENCES log,
  -- JSON.
  detail       TEXT NOT NULL
) STRICT;
CREATE INDEX log_by_annotator ON log (annotator_id);

CREATE TABLE changes (
  id          INTEGER PRIMARY KEY,
  entry_id    INTEGER NOT NULL REFERENCES log,
  cell        TEXT NOT NULL,
  sentence_id INTEGER REFERENCES sentences,
  key         TEXT NOT NULL,
  before      TEXT,
  after       TEXT
) STRICT;
CREATE INDEX changes_by_entry ON changes (entry_id);
CREATE INDEX changes_by_sentence ON changes (sentence_id, cell, key);

CREATE TABLE runs (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  kind       TEXT NOT NULL CHECK (kind IN ('full', 'update', 'imported')),
  state      TEXT NOT NULL CHECK (state IN ('running', 'done', 'failed', 'cancelled')),
  owner      TEXT NOT NULL,
  started_at TEXT NOT NULL,
  -- The last log entry that the training data reflects.
  log_id     INTEGER NOT NULL,
  -- JSON: settings, data, curve, scores or failure.
  record     TEXT NOT NULL
) STRICT;

-- A model file in pieces, so that storing one never holds the write lock for long.
CREATE TABLE model_pieces (
  run_id INTEGER NOT NULL REFERENCES runs,
  piece  INTEGER NOT NULL,
  bytes  BLOB NOT NULL,
  PRIMARY KEY (run_id, piece)
) STRICT;

-- A cache of how doubtful each sentence is, for a block of consecutive sentence ids.
CREATE TABLE ranks (block INTEGER PRIMARY KEY, scores BLOB NOT NULL) STRICT;

CREATE VIEW live_sentences AS
  SELECT * FROM sentences WHERE +import_id IN (SELECT id FROM imports WHERE state = 'published');

CREATE VIEW live_layers AS
  SELECT * FROM layers
  WHERE import_id IS NULL OR import_id IN (SELECT id FROM imports WHERE state = 'published');
