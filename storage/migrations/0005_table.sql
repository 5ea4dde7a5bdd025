-- Undo stops at a sealed round. Without the mark, each undo would bring an older one into reach.
ALTER TABLE rounds ADD COLUMN sealed INTEGER NOT NULL DEFAULT 0;

-- Whether the player has asked to be pinged.
ALTER TABLE players ADD COLUMN notify INTEGER NOT NULL DEFAULT 0;

-- Derived from the waiting actions: the post that says whom the next round is waiting for.
CREATE TABLE roll_calls (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    post     INTEGER NOT NULL
) STRICT
