-- Whose rows each table holds. A user's table has a user_id, and a server's a server_id.
CREATE TABLE table_owners (
    name TEXT NOT NULL,
    owner TEXT NOT NULL CHECK (owner IN ('user', 'server', 'nobody')),
    PRIMARY KEY (name, owner)
);

-- What a user can take back.
CREATE TABLE changes (
    -- Never reused, so that an old Undo button cannot reach a newer change.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    label TEXT NOT NULL,
    at INTEGER NOT NULL,
    -- This is the taking back of the labelled change, and taking it back makes that one again.
    is_undo INTEGER NOT NULL
);
CREATE INDEX changes_by_user ON changes (user_id);
CREATE INDEX changes_by_time ON changes (at);

CREATE TABLE changed_rows (
    change_id INTEGER NOT NULL REFERENCES changes (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    table_name TEXT NOT NULL,
    -- A JSON list of the values of the row's key.
    row_key TEXT NOT NULL,
    -- JSON objects by column, or NULL where there was no such row.
    old_row TEXT,
    new_row TEXT,
    PRIMARY KEY (change_id, table_name, row_key)
);
CREATE INDEX changed_rows_by_user ON changed_rows (user_id);

INSERT INTO table_owners (name, owner) VALUES
    ('table_owners', 'nobody'),
    ('changes', 'user'),
    ('changed_rows', 'user'),
    ('controls', 'user'),
    ('villages', 'user'),
    ('catalogues', 'user'),
    ('armies', 'user'),
    ('shared_armies', 'user'),
    ('shared_armies', 'server'),
    ('preferences', 'user'),
    ('loot', 'user'),
    ('loot_goals', 'user'),
    ('reminders', 'user'),
    ('clan_members', 'user'),
    ('clan_members', 'server'),
    ('royale_decks', 'user'),
    ('royale_matches', 'user'),
    ('royale_drills', 'user'),
    ('cities', 'user');
