-- Work that the bot does by itself. A user owns a row, or a server, or both.
CREATE TABLE timed_work (
    -- Never reused, so that a run cannot settle work that was set after it began.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER,
    server_id INTEGER,
    village_id INTEGER REFERENCES villages (id) ON DELETE CASCADE,
    -- The name of a cog's @timed method, and what tells one owner's rows of it apart.
    handler TEXT NOT NULL,
    key TEXT NOT NULL,
    -- A JSON object of the method's arguments.
    options TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    -- The same as due_at, until a try puts the next one off.
    run_at INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX timed_work_by_user ON timed_work (user_id, server_id, handler, key);
CREATE INDEX timed_work_by_server ON timed_work (server_id) WHERE server_id IS NOT NULL;
CREATE INDEX timed_work_by_village ON timed_work (village_id) WHERE village_id IS NOT NULL;
CREATE INDEX timed_work_by_time ON timed_work (handler, run_at);
CREATE UNIQUE INDEX timed_work_by_key
    ON timed_work (ifnull(user_id, -1), ifnull(server_id, -1), handler, key);

-- The messages that must not be sent again: a DM to a user, or a post in a server.
CREATE TABLE sent_messages (
    id INTEGER PRIMARY KEY,
    user_id INTEGER,
    server_id INTEGER,
    name TEXT NOT NULL,
    at INTEGER NOT NULL
);
CREATE INDEX sent_messages_by_user ON sent_messages (user_id, server_id, name);
CREATE INDEX sent_messages_by_server ON sent_messages (server_id) WHERE server_id IS NOT NULL;
CREATE INDEX sent_messages_by_time ON sent_messages (at);

-- The servers that each bot account on this database has been a member of.
CREATE TABLE memberships (
    server_id INTEGER NOT NULL,
    bot_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, bot_id)
);

INSERT INTO table_owners (name, owner) VALUES
    ('timed_work', 'user'),
    ('timed_work', 'server'),
    ('sent_messages', 'user'),
    ('sent_messages', 'server'),
    ('memberships', 'server');

-- Each reminder's DM is timed work, which goes when the reminder does.
INSERT INTO timed_work (user_id, handler, key, options, due_at, run_at, tries)
SELECT user_id, 'reminder', id, json_object('reminder_id', id), due_at, send_at, tries
FROM reminders;

-- The table is made again, because a comment in it defeats SQLite's DROP COLUMN.
CREATE TEMP TABLE old_reminders AS SELECT * FROM reminders;
CREATE TEMP TABLE old_sequence AS SELECT * FROM sqlite_sequence WHERE name = 'reminders';
DROP TABLE reminders;
CREATE TABLE reminders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    village_id INTEGER REFERENCES villages (id) ON DELETE CASCADE,
    label TEXT NOT NULL,
    freed TEXT NOT NULL CHECK (freed IN ('lab', 'builder', 'other')),
    -- The game's id of what is being upgraded if that is known.
    thing_id INTEGER,
    -- Taken from an import and not typed.
    auto INTEGER NOT NULL,
    due_at INTEGER NOT NULL
);
CREATE INDEX reminders_by_user ON reminders (user_id, village_id);
CREATE INDEX reminders_by_village ON reminders (village_id, user_id);
INSERT INTO sqlite_sequence SELECT * FROM old_sequence;
INSERT INTO reminders
SELECT id, user_id, village_id, label, freed, thing_id, auto, due_at FROM old_reminders;
DROP TABLE old_reminders;
DROP TABLE old_sequence;

CREATE TRIGGER reminder_takes_its_work AFTER DELETE ON reminders
BEGIN
    DELETE FROM timed_work
    WHERE user_id = old.user_id AND server_id IS NULL
        AND handler = 'reminder' AND key = CAST(old.id AS TEXT);
END;
