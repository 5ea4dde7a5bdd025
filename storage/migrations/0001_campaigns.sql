-- Every table names its campaign. Every record of the story names its round, so deleting a round
-- deletes all that came of it, and its circle of witnesses, so that a reader can be shown only
-- what they saw.

CREATE TABLE campaigns (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    channel  TEXT NOT NULL UNIQUE,
    name     TEXT NOT NULL,
    gm       TEXT NOT NULL,
    seed     INTEGER NOT NULL,
    status   TEXT NOT NULL,
    options  TEXT NOT NULL,
    revision INTEGER NOT NULL
) STRICT;

CREATE TABLE worlds (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    body     TEXT NOT NULL
) STRICT;

-- One row a commit. The id is the campaign's revision, so none is ever used twice.
CREATE TABLE rounds (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    number   INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    scene    INTEGER NOT NULL,
    at       REAL NOT NULL,
    players  TEXT NOT NULL,
    actions  TEXT NOT NULL,
    events   TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT;

CREATE TABLE state (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    position INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, key)
) STRICT;

-- Values are JSON. An empty field means the whole record, which is NULL where it did not exist.
CREATE TABLE changes (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    field    TEXT NOT NULL,
    old      TEXT,
    new      TEXT,
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX changes_by_round ON changes (campaign, round);

CREATE TABLE circles (
    campaign   INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id         INTEGER NOT NULL,
    members    TEXT NOT NULL,
    private_to TEXT NOT NULL,
    PRIMARY KEY (campaign, id),
    UNIQUE (campaign, members, private_to)
) STRICT;

CREATE TABLE messages (
    campaign  INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    round     INTEGER NOT NULL,
    circle    INTEGER NOT NULL,
    day       INTEGER NOT NULL,
    scene     INTEGER NOT NULL,
    place     TEXT NOT NULL,
    kind      TEXT NOT NULL,
    speaker   TEXT NOT NULL,
    who       TEXT NOT NULL,
    addressee TEXT NOT NULL,
    source_id TEXT,
    text      ANY NOT NULL, -- A blob once its day is compressed: see storage/packing.py.
    PRIMARY KEY (campaign, id),
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX messages_by_round ON messages (campaign, round);
CREATE INDEX messages_by_scene ON messages (campaign, scene, id);
CREATE INDEX messages_by_circle ON messages (campaign, circle, id);

-- Closed scenes. The open one is part of the state.
CREATE TABLE scenes (
    campaign   INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    round      INTEGER NOT NULL,
    circle     INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    place      TEXT NOT NULL,
    type       TEXT NOT NULL,
    reason     TEXT NOT NULL,
    summary    TEXT NOT NULL,
    summarised INTEGER NOT NULL,
    keywords   TEXT NOT NULL,
    PRIMARY KEY (campaign, number),
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX scenes_by_round ON scenes (campaign, round);
CREATE INDEX scenes_by_day ON scenes (campaign, day, number);

CREATE TABLE days (
    campaign INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    circle   INTEGER NOT NULL,
    summary  TEXT NOT NULL,
    events   TEXT NOT NULL,
    PRIMARY KEY (campaign, number),
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX days_by_round ON days (campaign, round);

-- The rest is the business of the table rather than the story. Ids that buttons and running jobs
-- hold are never reused.

CREATE TABLE players (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    player   TEXT NOT NULL,
    acted_at REAL NOT NULL,
    round    INTEGER NOT NULL,
    PRIMARY KEY (campaign, player)
) STRICT;

CREATE TABLE actions (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    taken    INTEGER NOT NULL DEFAULT 0,
    body     TEXT NOT NULL
) STRICT;

CREATE TABLE proposals (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    body     TEXT NOT NULL
) STRICT;

CREATE TABLE posts (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign  INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    round     INTEGER,
    recipient TEXT,
    in_inbox  INTEGER NOT NULL DEFAULT 0,
    message   TEXT,
    body      TEXT NOT NULL,
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX posts_by_round ON posts (campaign, round);
CREATE INDEX posts_in_inbox ON posts (campaign, recipient) WHERE in_inbox;

-- A job whose `due` is NULL has failed too often, and waits for the next start.
CREATE TABLE jobs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    round    INTEGER,
    lane     TEXT NOT NULL,
    kind     TEXT NOT NULL,
    payload  TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due      REAL DEFAULT 0,
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX jobs_by_round ON jobs (campaign, round);
CREATE INDEX jobs_by_lane ON jobs (campaign, lane, id);

CREATE TABLE receipts (
    key TEXT PRIMARY KEY,
    at  REAL NOT NULL
) STRICT, WITHOUT ROWID;

-- Money spent stays spent, so a call outlives its round and its campaign.
CREATE TABLE calls (
    id          INTEGER PRIMARY KEY,
    campaign    INTEGER NOT NULL,
    at          REAL NOT NULL,
    role        TEXT NOT NULL,
    model       TEXT NOT NULL,
    input       INTEGER NOT NULL,
    cache_read  INTEGER NOT NULL,
    cache_write INTEGER NOT NULL,
    output      INTEGER NOT NULL,
    dollars     REAL NOT NULL,
    seconds     REAL NOT NULL,
    ok          INTEGER NOT NULL
) STRICT;
CREATE INDEX calls_by_time ON calls (at);
