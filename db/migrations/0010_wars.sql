-- A tag is the game's, with its "#". Times are Unix times.

CREATE TABLE clan_links (
    server_id INTEGER PRIMARY KEY,
    tag TEXT NOT NULL,
    name TEXT NOT NULL,
    level INTEGER NOT NULL,
    -- Where results are posted, if anywhere.
    channel_id INTEGER,
    -- A war that had ended by this time is not posted again.
    posted_until INTEGER NOT NULL DEFAULT 0,
    -- A JSON list of the wars under way as last seen, in case their ends cannot be.
    last_seen TEXT NOT NULL DEFAULT '[]'
);

-- The linked clan's members, as the game shows them to anyone.
CREATE TABLE clan_players (
    server_id INTEGER NOT NULL REFERENCES clan_links (server_id) ON DELETE CASCADE,
    tag TEXT NOT NULL,
    name TEXT NOT NULL,
    town_hall INTEGER NOT NULL,
    -- JSON by the game's data ids: {id: level}, and [id]. Empty until the player has been read.
    levels TEXT NOT NULL,
    boosted TEXT NOT NULL,
    read_at INTEGER NOT NULL,
    PRIMARY KEY (server_id, tag)
);

-- One row for each attack seen. The server is the one that saw it, or 0 outside any.
CREATE TABLE war_results (
    server_id INTEGER NOT NULL,
    -- When the war was declared, and the attack's place in it.
    at INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    attacker TEXT NOT NULL,
    defender TEXT NOT NULL,
    attacker_town_hall INTEGER NOT NULL,
    defender_town_hall INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (attacker, at, turn, server_id)
) WITHOUT ROWID;
CREATE INDEX war_results_by_defender ON war_results (defender);
CREATE INDEX war_results_by_server ON war_results (server_id, seen_at);

CREATE TABLE war_pins (
    server_id INTEGER NOT NULL,
    -- When the war was declared.
    at INTEGER NOT NULL,
    attacker TEXT NOT NULL,
    base TEXT NOT NULL,
    PRIMARY KEY (server_id, at, attacker),
    UNIQUE (server_id, at, base)
);

INSERT INTO table_owners (name, owner) VALUES
    ('clan_links', 'server'),
    ('clan_players', 'server'),
    ('war_results', 'server'),
    ('war_pins', 'server');
