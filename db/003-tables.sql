-- Caches follow the dictionary by its latest changes, which must be found at once among any number.
CREATE INDEX changes_of_words ON changes (id) WHERE cell = 'word';

-- Stands between the words of a file in place of a space.
ALTER TABLE files ADD COLUMN word_separator TEXT;
-- How many places could not be read, and were left out when the rest was imported.
ALTER TABLE files ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;

-- A CSV, a TSV or a sheet whose rows became documents.
CREATE TABLE tables (
  file_id   INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  -- JSON: its sheet or delimiter, its header and its columns.
  layout    TEXT NOT NULL,
  -- JSON: for each row with text, its number and then its sentences, which an earlier import may have brought.
  sentences TEXT NOT NULL
) STRICT;
CREATE INDEX tables_by_file ON tables (file_id);

-- The bytes of a file with tables, so that it can be given back whole.
CREATE TABLE file_pieces (
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  piece   INTEGER NOT NULL,
  bytes   BLOB NOT NULL,
  PRIMARY KEY (file_id, piece)
) STRICT;

-- Thousands of a table's rows may hold one same answer.
DROP INDEX fingerprints_by_hash;
CREATE INDEX fingerprints_by_hash ON fingerprints (hash, sentences);

-- Strings that a person said are no words, so that the vocabulary leaves them out.
CREATE TABLE rejections (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
