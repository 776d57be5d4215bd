-- What the game's battle log has shown. An attack stays here when its raid is undone, which is how
-- the next sync knows to leave it out. Nothing names the opponent.
CREATE TABLE battles (
    -- Never reused, so that an old menu cannot open another battle.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    village_id INTEGER NOT NULL REFERENCES villages (id) ON DELETE CASCADE,
    -- When it ended.
    at INTEGER NOT NULL,
    is_attack INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    destruction INTEGER NOT NULL,
    -- What the attacker took from the base.
    gold INTEGER NOT NULL,
    elixir INTEGER NOT NULL,
    dark INTEGER NOT NULL,
    -- The attacker's army as a link's code, and our name for it if that can be read.
    code TEXT NOT NULL,
    style TEXT
);
CREATE INDEX battles_by_user ON battles (user_id);
CREATE INDEX battles_by_village ON battles (village_id, at);

-- Entries no longer arrive in order, so the balance is worked out from them and not stored.
CREATE TEMP TABLE old_loot AS SELECT * FROM loot;
CREATE TEMP TABLE old_goals AS SELECT * FROM loot_goals;
CREATE TEMP TABLE old_sequence AS SELECT * FROM sqlite_sequence WHERE name = 'loot';
DROP TABLE loot;
DROP TABLE loot_goals;

CREATE TABLE loot (
    -- Never reused, so that an old Undo button cannot reach a newer entry.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    village_id INTEGER REFERENCES villages (id) ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('raid', 'spend', 'balance')),
    at INTEGER NOT NULL,
    -- Its place in the balance: `at`, or when it was logged if the game's clock ran ahead of ours.
    counts_at INTEGER NOT NULL,
    -- NULL where the entry says nothing of that currency. A raid has the first three.
    gold INTEGER,
    elixir INTEGER,
    dark INTEGER,
    shiny INTEGER,
    glowy INTEGER,
    starry INTEGER,
    -- What the storages could hold at a raid, or NULL for no known limit.
    gold_room INTEGER,
    elixir_room INTEGER,
    dark_room INTEGER,
    -- A saved army's name, which outlasts the army.
    army TEXT,
    note TEXT,
    -- A raid can be typed, or synced, or both. The rest is a synced one's, and outlasts its battle.
    typed INTEGER NOT NULL DEFAULT 1,
    battle_id INTEGER,
    stars INTEGER,
    ranked INTEGER NOT NULL DEFAULT 0,
    style TEXT
);
-- Holds every column that is summed, so that sums never visit the table.
CREATE INDEX loot_by_user
    ON loot (user_id, village_id, kind, at, gold, elixir, dark, army, style, ranked, stars);
CREATE INDEX loot_by_village ON loot (village_id, user_id);
CREATE INDEX loot_in_order ON loot (user_id, village_id, counts_at);

-- A raid that added less than it brought had met the brim. A balance of 0 that left more than 0
-- had not been typed.
INSERT INTO sqlite_sequence SELECT * FROM old_sequence;
INSERT INTO loot (
    id, user_id, village_id, kind, at, counts_at, gold, elixir, dark,
    gold_room, elixir_room, dark_room, army, note
)
SELECT
    id, user_id, village_id, kind, at, max(at) OVER log,
    iif(kind = 'balance' AND gold != gold_held, NULL, gold),
    iif(kind = 'balance' AND elixir != elixir_held, NULL, elixir),
    iif(kind = 'balance' AND dark != dark_held, NULL, dark),
    iif(kind = 'raid' AND gold_held < gold + lag(gold_held, 1, 0) OVER log, gold_held, NULL),
    iif(kind = 'raid' AND elixir_held < elixir + lag(elixir_held, 1, 0) OVER log, elixir_held, NULL),
    iif(kind = 'raid' AND dark_held < dark + lag(dark_held, 1, 0) OVER log, dark_held, NULL),
    army, note
FROM old_loot WINDOW log AS (PARTITION BY user_id, village_id ORDER BY id);

CREATE TABLE loot_goals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    village_id INTEGER REFERENCES villages (id) ON DELETE CASCADE,
    label TEXT,
    gold INTEGER NOT NULL,
    elixir INTEGER NOT NULL,
    dark INTEGER NOT NULL,
    shiny INTEGER NOT NULL DEFAULT 0,
    glowy INTEGER NOT NULL DEFAULT 0,
    starry INTEGER NOT NULL DEFAULT 0,
    -- The spending that ended it. Taking that back brings the goal back.
    bought_by INTEGER REFERENCES loot (id) ON DELETE SET NULL
);
CREATE UNIQUE INDEX loot_goals_by_user ON loot_goals (user_id, ifnull(village_id, 0));
CREATE INDEX loot_goals_by_village ON loot_goals (village_id, user_id);
CREATE INDEX loot_goals_by_purchase ON loot_goals (bought_by) WHERE bought_by IS NOT NULL;
INSERT INTO loot_goals (user_id, village_id, label, gold, elixir, dark)
SELECT user_id, village_id, label, gold, elixir, dark FROM old_goals;

DROP TABLE old_loot;
DROP TABLE old_goals;
DROP TABLE old_sequence;

INSERT INTO table_owners (name, owner) VALUES ('battles', 'user');

-- Linked villages refresh themselves.
INSERT INTO timed_work (user_id, village_id, handler, key, options, due_at, run_at)
SELECT user_id, id, 'village refresh', id, json_object('village_id', id), 0, 0
FROM villages WHERE source = 'linked';
