-- Lore itself is part of the world. This table is derived from it, and is rebuilt if it is lost.
CREATE TABLE lore_vectors (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- Of the embedder's name and the text, so that a change to either is embedded afresh.
    digest   TEXT NOT NULL,
    vector   BLOB NOT NULL,
    PRIMARY KEY (campaign, digest)
) STRICT;
