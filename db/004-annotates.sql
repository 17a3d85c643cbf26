-- A project now says what it annotates. One in which people have tagged words, or chosen a tag set, goes on showing tags.
INSERT OR IGNORE INTO settings
  SELECT 'annotates', '["tags","readings"]'
  WHERE EXISTS (SELECT 1 FROM settings WHERE key = 'tagSet' AND value != 'null')
     OR EXISTS (SELECT 1 FROM layers l CROSS JOIN annotations a ON a.layer_id = l.id
                WHERE l.kind IN ('annotator', 'ruling') AND a.attributes IS NOT NULL);
