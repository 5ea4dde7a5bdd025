-- A round sifts a thousand facts by these, which fill far fewer pages than their rows do.
CREATE INDEX facts_in_sight ON facts (campaign, id, circle, public, source, ended_round)
WHERE ended_round IS NULL;

-- A 'merge' of the keywords joins any two segments of a size, and does not wait for four.
INSERT INTO keywords (keywords, rank) VALUES ('usermerge', 2)
