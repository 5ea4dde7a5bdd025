-- Facts and the watcher. A fact is never rewritten: a later round ends it, and taking that round
-- back makes it stand again.

CREATE TABLE facts (
    campaign      INTEGER NOT NULL,
    id            INTEGER NOT NULL,
    round         INTEGER NOT NULL,
    circle        INTEGER NOT NULL,
    day           INTEGER NOT NULL,
    scene         INTEGER NOT NULL,
    message       INTEGER,
    subject       TEXT NOT NULL,
    predicate     TEXT NOT NULL,
    value         TEXT NOT NULL,
    confidence    TEXT NOT NULL,
    source        TEXT NOT NULL,
    said_by       TEXT NOT NULL,
    locked        INTEGER NOT NULL,
    -- The subject as names are compared; whether the party saw it openly; and whether it is one
    -- that the rules can enforce, which no number of later details may crowd out.
    key           TEXT NOT NULL,
    public        INTEGER NOT NULL,
    weighty       INTEGER NOT NULL,
    ended_round   INTEGER,
    ended_day     INTEGER,
    superseded_by INTEGER,
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE,
    FOREIGN KEY (campaign, message) REFERENCES messages ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX facts_by_round ON facts (campaign, round);
CREATE INDEX facts_by_message ON facts (campaign, message) WHERE message IS NOT NULL;
CREATE INDEX facts_standing ON facts (campaign, key, weighty, id)
WHERE ended_round IS NULL AND source != 'gossip';
CREATE INDEX facts_gossiped ON facts (campaign, circle, id) WHERE source = 'gossip';
CREATE INDEX facts_ended ON facts (campaign, ended_round) WHERE ended_round IS NOT NULL;

-- Derived from the facts: the words by which each is found.
CREATE TABLE fact_words (
    campaign INTEGER NOT NULL,
    word     TEXT NOT NULL,
    fact     INTEGER NOT NULL,
    PRIMARY KEY (campaign, word, fact),
    FOREIGN KEY (campaign, fact) REFERENCES facts ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX fact_words_by_fact ON fact_words (campaign, fact);

-- A finding's correction, with its post, its message and its facts, names the finding's round.
CREATE TABLE findings (
    campaign INTEGER NOT NULL,
    id       INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    fact     INTEGER NOT NULL,
    status   TEXT NOT NULL,
    queued   INTEGER NOT NULL DEFAULT 0,
    -- The day on which the players saw its correction.
    seen_on  INTEGER,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE,
    FOREIGN KEY (campaign, message) REFERENCES messages ON DELETE CASCADE,
    FOREIGN KEY (campaign, fact) REFERENCES facts ON DELETE CASCADE
) STRICT;
CREATE INDEX findings_by_round ON findings (campaign, round);
CREATE INDEX findings_by_message ON findings (campaign, message);
CREATE INDEX findings_by_fact ON findings (campaign, fact);
CREATE INDEX findings_pending ON findings (campaign, id) WHERE status = 'pending';
CREATE INDEX findings_seen ON findings (campaign, seen_on) WHERE seen_on IS NOT NULL;

-- What a passage said before a later round's finding had it rewritten.
CREATE TABLE amendments (
    campaign INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    was      TEXT NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (campaign, round, message),
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE,
    FOREIGN KEY (campaign, message) REFERENCES messages ON DELETE CASCADE
) STRICT;
CREATE INDEX amendments_by_message ON amendments (campaign, message);

CREATE TRIGGER amendment_taken_back AFTER DELETE ON amendments
WHEN EXISTS (SELECT 1 FROM campaigns WHERE id = old.campaign) BEGIN
    UPDATE messages SET text = old.was
    WHERE campaign = old.campaign AND id = old.message AND text = old.text;
END;

-- The game master's steer. It waits until a round is told with it, and again if that is undone.
CREATE TABLE nudges (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    used_in  INTEGER,
    text     TEXT NOT NULL
) STRICT;
CREATE INDEX nudges_by_use ON nudges (campaign, used_in);

CREATE TRIGGER round_taken_back AFTER DELETE ON rounds BEGIN
    UPDATE facts SET ended_round = NULL, ended_day = NULL, superseded_by = NULL
    WHERE campaign = old.campaign AND ended_round = old.id;
    UPDATE nudges SET used_in = NULL WHERE campaign = old.campaign AND used_in = old.id;
END
