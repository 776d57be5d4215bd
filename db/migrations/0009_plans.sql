CREATE TABLE waking_hours (
    user_id INTEGER PRIMARY KEY,
    -- As /plan takes them, such as 7-8, 19-23.
    hours TEXT NOT NULL
);

-- A village's latest plan, for its files and reminders, with what to ask for when it is made again.
CREATE TABLE plans (
    village_id INTEGER PRIMARY KEY REFERENCES villages (id) ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    goal TEXT NOT NULL CHECK (goal IN ('max', 'rush')),
    discount INTEGER NOT NULL,
    -- These two are as /plan takes them, or NULL where they were not given.
    heroes_up TEXT,
    income TEXT,
    made_at INTEGER NOT NULL,
    -- A digest of the village that it was made for.
    basis TEXT NOT NULL,
    -- A JSON list of objects, one for each job.
    jobs TEXT NOT NULL
);
CREATE INDEX plans_by_user ON plans (user_id);

INSERT INTO table_owners (name, owner) VALUES ('waking_hours', 'user'), ('plans', 'user');
