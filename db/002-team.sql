-- A person's packets merge into a layer of their own, which lies under the edits that they make here.
ALTER TABLE layers ADD COLUMN offline INTEGER NOT NULL DEFAULT 0;

-- A person has one invitation at most. Only the hash of its token is kept.
CREATE TABLE invitations (
  annotator_id INTEGER PRIMARY KEY REFERENCES annotators,
  hash         TEXT NOT NULL UNIQUE,
  at           TEXT NOT NULL
) STRICT;

-- Of invited people. Values are JSON.
CREATE TABLE preferences (annotator_id INTEGER PRIMARY KEY REFERENCES annotators, value TEXT NOT NULL) STRICT;

-- A sentence with several assignees is blind. The value is empty.
CREATE TABLE assignments (
  sentence_id  INTEGER NOT NULL REFERENCES sentences,
  annotator_id INTEGER NOT NULL REFERENCES annotators,
  value        TEXT NOT NULL,
  PRIMARY KEY (sentence_id, annotator_id)
) STRICT, WITHOUT ROWID;

-- A duty is done when its assignee has decided every gap.
CREATE VIEW duties AS
  SELECT t.sentence_id AS sentence, t.annotator_id AS person,
         EXISTS (SELECT 1 FROM live_sentences WHERE id = t.sentence_id AND state = 'active') AS active,
         EXISTS (SELECT 1 FROM annotations a CROSS JOIN live_layers l ON l.id = a.layer_id
                 WHERE a.sentence_id = t.sentence_id AND l.annotator_id = t.annotator_id AND NOT instr(a.gaps, '?')) AS done
  FROM assignments t;

-- What the queue has handed to whom. A row outlasts its time, since a late edit is still welcome.
CREATE TABLE leases (
  sentence_id  INTEGER NOT NULL REFERENCES sentences,
  annotator_id INTEGER NOT NULL REFERENCES annotators,
  -- Milliseconds since 1970.
  until        INTEGER NOT NULL,
  PRIMARY KEY (sentence_id, annotator_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX leases_by_time ON leases (until);

CREATE TABLE packets (
  uid          TEXT PRIMARY KEY,
  annotator_id INTEGER NOT NULL REFERENCES annotators,
  at           TEXT NOT NULL,
  -- JSON: sentence ids.
  sentences    TEXT NOT NULL
) STRICT;

-- The latest answer that any of a person's packets brought back for a sentence. Values are JSON.
CREATE TABLE answers (
  sentence_id  INTEGER NOT NULL REFERENCES sentences,
  annotator_id INTEGER NOT NULL REFERENCES annotators,
  value        TEXT NOT NULL,
  PRIMARY KEY (sentence_id, annotator_id)
) STRICT, WITHOUT ROWID;
