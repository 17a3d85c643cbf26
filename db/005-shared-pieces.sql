-- Models have most of their bytes in common, their dictionary above all. Each such piece is stored once.
CREATE TABLE shared_pieces (
  id    INTEGER PRIMARY KEY,
  hash  TEXT NOT NULL UNIQUE,
  bytes BLOB NOT NULL
) STRICT;

-- A piece that is shared has no bytes of its own.
ALTER TABLE model_pieces ADD COLUMN shared INTEGER REFERENCES shared_pieces;
CREATE INDEX model_pieces_by_shared ON model_pieces (shared);

-- The model file that a run's line of training began with, so that later runs need not find the file again.
CREATE TABLE start_pieces (
  run_id INTEGER NOT NULL REFERENCES runs,
  piece  INTEGER NOT NULL,
  bytes  BLOB NOT NULL,
  shared INTEGER REFERENCES shared_pieces,
  PRIMARY KEY (run_id, piece)
) STRICT;
CREATE INDEX start_pieces_by_shared ON start_pieces (shared);

-- A shared piece goes with the last model that has it.
CREATE TRIGGER free_model_piece AFTER DELETE ON model_pieces BEGIN
  DELETE FROM shared_pieces WHERE id = old.shared
    AND NOT EXISTS (SELECT 1 FROM model_pieces WHERE shared = old.shared)
    AND NOT EXISTS (SELECT 1 FROM start_pieces WHERE shared = old.shared);
END;

CREATE TRIGGER free_start_piece AFTER DELETE ON start_pieces BEGIN
  DELETE FROM shared_pieces WHERE id = old.shared
    AND NOT EXISTS (SELECT 1 FROM model_pieces WHERE shared = old.shared)
    AND NOT EXISTS (SELECT 1 FROM start_pieces WHERE shared = old.shared);
END;
