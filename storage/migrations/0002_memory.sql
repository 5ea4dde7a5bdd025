-- Memory. The search index is derived from messages and summaries, and triggers keep it so:
-- whoever adds, rewrites or deletes one of those need not know that there is an index.

-- Derived, and so never worth exporting: archives, unindexed, passages, vectors, lexicon, keywords,
-- postings and shelves.

-- An imported day has excerpts for a summary, which would only repeat its messages in a search.
ALTER TABLE days ADD COLUMN excerpted INTEGER NOT NULL DEFAULT 0;

CREATE INDEX messages_by_speaker ON messages (campaign, who, scene) WHERE kind = 'speech';
CREATE INDEX narrations_by_place ON messages (campaign, place, scene) WHERE kind = 'narration';

-- The story so far: runs of days, each told once from the level below.
CREATE TABLE chapters (
    campaign  INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    last_day  INTEGER NOT NULL,
    round     INTEGER NOT NULL,
    summary   TEXT NOT NULL,
    PRIMARY KEY (campaign, first_day, last_day),
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX chapters_by_round ON chapters (campaign, round);

-- A moment has a text of its own, or names a message and follows it through any rewriting.
-- A row with `through` stands for every unpinned moment up to that id. They stay, for undo.
CREATE TABLE moments (
    campaign INTEGER NOT NULL,
    id       INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    message  INTEGER,
    pinned   INTEGER NOT NULL,
    through  INTEGER,
    text     TEXT NOT NULL,
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, message) REFERENCES messages ON DELETE CASCADE,
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX moments_by_round ON moments (campaign, round);
CREATE INDEX moments_by_message ON moments (campaign, message);

-- An old scene that came back: in a dream, or unasked, by way of some subject.
CREATE TABLE echoes (
    campaign INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    dreamt   INTEGER NOT NULL,
    scene    INTEGER NOT NULL,
    subject  TEXT NOT NULL,
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX echoes_by_round ON echoes (campaign, round);
CREATE INDEX echoes_by_day ON echoes (campaign, dreamt, day);

-- Whose vectors a campaign has, up to which scene its messages are compressed, and up to which
-- round its posts and changes are thinned.
CREATE TABLE archives (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    embedder TEXT NOT NULL DEFAULT '',
    packed   INTEGER NOT NULL DEFAULT 0,
    thinned  INTEGER NOT NULL DEFAULT 0
) STRICT;

-- `source` is 0 for a message, 1 for a scene's summary and 2 for a day's; `ref` is its number.
CREATE TABLE unindexed (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    source   INTEGER NOT NULL,
    ref      INTEGER NOT NULL,
    PRIMARY KEY (campaign, source, ref)
) STRICT, WITHOUT ROWID;

-- A passage is the characters from `start` to `stop` of its source.
CREATE TABLE passages (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    source   INTEGER NOT NULL,
    ref      INTEGER NOT NULL,
    start    INTEGER NOT NULL,
    stop     INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    scene    INTEGER NOT NULL,
    circle   INTEGER NOT NULL,
    kind     INTEGER NOT NULL,
    length   INTEGER NOT NULL,
    asks     INTEGER NOT NULL,
    embedded INTEGER NOT NULL DEFAULT 0,
    terms    TEXT NOT NULL
) STRICT;
CREATE INDEX passages_by_source ON passages (campaign, source, ref);
CREATE INDEX passages_to_embed ON passages (campaign, id) WHERE embedded = 0;

-- Four bits a dimension: see storage/search/vectors.py.
CREATE TABLE vectors (
    passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    signs   BLOB NOT NULL,
    sizes   BLOB NOT NULL
) STRICT;

CREATE TABLE lexicon (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    word     TEXT NOT NULL,
    vector   BLOB NOT NULL,
    PRIMARY KEY (campaign, word)
) STRICT;

-- Terms arrive stemmed and spaced. Ranking reads their postings, and does its own arithmetic:
-- FTS5's would count other campaigns' words, and words that the searcher never heard.
CREATE VIRTUAL TABLE keywords USING fts5(
    terms, content = passages, content_rowid = id, columnsize = 0,
    tokenize = "ascii tokenchars '@'"
);
CREATE VIRTUAL TABLE postings USING fts5vocab(keywords, instance);

-- What ranking needs of 512 passages, packed to be read at once. NULL until it is packed again.
CREATE TABLE shelves (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    cards    BLOB,
    PRIMARY KEY (campaign, number)
) STRICT;

CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
    INSERT INTO keywords (rowid, terms) VALUES (new.id, new.terms);
    INSERT INTO shelves VALUES (new.campaign, new.id >> 9, NULL)
    ON CONFLICT DO UPDATE SET cards = NULL;
END;
CREATE TRIGGER passage_embedded AFTER UPDATE OF embedded ON passages BEGIN
    UPDATE shelves SET cards = NULL WHERE campaign = new.campaign AND number = new.id >> 9;
END;
CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    INSERT INTO keywords (keywords, rowid, terms) VALUES ('delete', old.id, old.terms);
    UPDATE shelves SET cards = NULL WHERE campaign = old.campaign AND number = old.id >> 9;
END;

-- Stale passages go at once, so that no search can find words that were taken back.
CREATE TRIGGER entry_queued AFTER INSERT ON unindexed BEGIN
    DELETE FROM passages WHERE campaign = new.campaign AND source = new.source AND ref = new.ref;
END;

CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
    INSERT INTO unindexed VALUES (new.campaign, 0, new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER message_moved AFTER UPDATE OF speaker, circle, day, scene, kind ON messages BEGIN
    INSERT INTO unindexed VALUES (new.campaign, 0, new.id) ON CONFLICT DO NOTHING;
END;
-- Compression turns the text into a blob, and changes no word.
CREATE TRIGGER message_rewritten AFTER UPDATE OF text ON messages
WHEN typeof(new.text) = 'text' AND new.text IS NOT old.text BEGIN
    INSERT INTO unindexed VALUES (new.campaign, 0, new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER message_removed AFTER DELETE ON messages BEGIN
    DELETE FROM passages WHERE campaign = old.campaign AND source = 0 AND ref = old.id;
END;

CREATE TRIGGER scene_added AFTER INSERT ON scenes BEGIN
    INSERT INTO unindexed VALUES (new.campaign, 1, new.number) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER scene_rewritten AFTER UPDATE ON scenes BEGIN
    INSERT INTO unindexed VALUES (new.campaign, 1, new.number) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER scene_removed AFTER DELETE ON scenes BEGIN
    DELETE FROM passages WHERE campaign = old.campaign AND source = 1 AND ref = old.number;
END;

CREATE TRIGGER day_added AFTER INSERT ON days BEGIN
    INSERT INTO unindexed VALUES (new.campaign, 2, new.number) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER day_rewritten AFTER UPDATE ON days BEGIN
    DELETE FROM chapters
    WHERE campaign = new.campaign AND new.number BETWEEN first_day AND last_day
    AND new.summary != old.summary;
    INSERT INTO unindexed VALUES (new.campaign, 2, new.number) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER day_removed AFTER DELETE ON days BEGIN
    DELETE FROM passages WHERE campaign = old.campaign AND source = 2 AND ref = old.number;
END;

CREATE TRIGGER moment_removed AFTER DELETE ON moments WHEN NOT old.pinned BEGIN
    DELETE FROM moments WHERE campaign = old.campaign AND through >= old.id;
END;

INSERT INTO unindexed
SELECT campaign, 0, id FROM messages
UNION ALL SELECT campaign, 1, number FROM scenes
UNION ALL SELECT campaign, 2, number FROM days
