ALTER TABLE royale_matches RENAME TO royale_single_matches;

-- The match that a user is following, and their latest finished ones.
CREATE TABLE royale_matches (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id      INTEGER NOT NULL,
    match_id     INTEGER NOT NULL,  -- Random, so that an old match's buttons cannot reach a new one
    is_followed  INTEGER NOT NULL,
    begun_by     INTEGER,           -- The change that put it in another's place, for Undo
    started      REAL,              -- Unix time at which the clock showed 3:00
    mode         TEXT NOT NULL,
    slack        REAL NOT NULL,
    missed       INTEGER NOT NULL,
    joined       REAL NOT NULL,     -- Seconds into the match at which the user began to watch
    my_crowns    INTEGER NOT NULL,
    their_crowns INTEGER NOT NULL,
    deck         TEXT NOT NULL,     -- JSON, as in royale_decks
    plays        TEXT NOT NULL,     -- JSON: a [seconds, kind, card, amount] for each play
    checkpoints  TEXT NOT NULL,     -- JSON: the count of plays, then started to deck, before each press
    UNIQUE (user_id, match_id)
) STRICT;

-- Of a format 5 match's presses only the plays are known, so Undo takes those back.
INSERT INTO royale_matches
SELECT NULL, user_id, match_id, 1, NULL, started, mode, slack, missed, 0, my_crowns, their_crowns,
    deck, plays, (
        SELECT json_group_array(
            json_array(key, started, mode, slack, missed, 0, my_crowns, their_crowns, deck || '')
        ) FROM json_each(plays)
    )
FROM royale_single_matches;

DROP TABLE royale_single_matches;
