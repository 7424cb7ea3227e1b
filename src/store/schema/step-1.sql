CREATE TABLE unfinished (
    id INTEGER PRIMARY KEY,
    save_order INTEGER NOT NULL,
    player TEXT NOT NULL,
    elapsed_ms INTEGER NOT NULL,
    record BLOB NOT NULL
);

CREATE TABLE history (
    number INTEGER PRIMARY KEY,
    id INTEGER NOT NULL UNIQUE,
    category TEXT NOT NULL,
    finished_at INTEGER NOT NULL,
    won INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    bbbv INTEGER NOT NULL,
    bbbv_cleared INTEGER NOT NULL,
    clicks INTEGER NOT NULL,
    player TEXT NOT NULL,
    elapsed_ms INTEGER NOT NULL,
    record BLOB NOT NULL
);

-- Holds all that the statistics need, so that they read no records.
CREATE INDEX history_by_date ON history (category, finished_at, number, won, ranked, time_ms);
CREATE INDEX history_by_time ON history (category, won, ranked, time_ms, finished_at);

-- The last three columns are NULL until the attempt ends.
CREATE TABLE daily (
    day INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    won INTEGER,
    helped INTEGER,
    time_ms INTEGER
);
