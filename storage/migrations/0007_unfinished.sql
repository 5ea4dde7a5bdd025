-- A command that is being obeyed, and the post that its player gets if it never finishes.
-- No part of a campaign's record: a row lasts for a moment, or until the next start.
CREATE TABLE unfinished (
    request TEXT PRIMARY KEY,
    channel TEXT NOT NULL,
    letter  TEXT NOT NULL
) STRICT
