-- Caches follow the dictionary by its latest changes, which must be found at once among any number.
CREATE INDEX changes_of_words ON changes (id) WHERE cell = 'word';
