-- What has come through the veil. `message` is the bleed as it was told, private to the character
-- `who`; `source` is the past life's memory behind it. Awareness is counted from these rows.
CREATE TABLE bleeds (
    campaign INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    who      TEXT NOT NULL,
    day      INTEGER NOT NULL,
    cause    TEXT NOT NULL,
    subject  TEXT NOT NULL,
    source   INTEGER NOT NULL,
    life     INTEGER NOT NULL,
    form     TEXT NOT NULL,
    clarity  REAL NOT NULL,
    excuse   TEXT NOT NULL,
    PRIMARY KEY (campaign, message),
    FOREIGN KEY (campaign, message) REFERENCES messages ON DELETE CASCADE,
    FOREIGN KEY (campaign, source) REFERENCES messages ON DELETE CASCADE,
    FOREIGN KEY (campaign, round) REFERENCES rounds ON DELETE CASCADE
) STRICT;
CREATE INDEX bleeds_by_character ON bleeds (campaign, who, day);
CREATE INDEX bleeds_by_source ON bleeds (campaign, source);
CREATE INDEX bleeds_by_round ON bleeds (campaign, round);
