DROP INDEX history_by_player;
ALTER TABLE history DROP entry;
-- Lists are read from this, and never from the rows with their long records.
CREATE INDEX history_by_player ON history (
    player, number, id, category, finished_at, won, given_up, ranked, daily, time_ms, bbbv, no_flag,
    bbbv_cleared, clicks, mistakes, lost_by_mistake, assessed, later_day
);

-- Whether help was taken with the drill since its last answer.
ALTER TABLE drills ADD helped INTEGER NOT NULL DEFAULT 0;

ALTER TABLE daily RENAME TO old_daily;
-- `game` is NULL while the board was only seen elsewhere, and the last three until the attempt ends.
CREATE TABLE daily (
    -- Rises with each change, so that of two results in one second the first is known.
    number INTEGER PRIMARY KEY,
    player TEXT NOT NULL,
    day INTEGER NOT NULL,
    helped INTEGER NOT NULL,
    game INTEGER,
    -- 'won', 'lost' or 'given-up'.
    outcome TEXT,
    time_ms INTEGER,
    ended_at INTEGER,
    UNIQUE (player, day)
);
-- An attempt in progress goes with its game. One whose game was discarded was given up.
INSERT OR IGNORE INTO daily (player, day, helped, game, outcome, time_ms, ended_at)
SELECT
    coalesce(unfinished.player, old.player),
    day,
    helped IS 1,
    iif(old.won IS NULL AND unfinished.id IS NULL AND helped IS 1, NULL, game),
    CASE
        WHEN old.won = 1 THEN 'won'
        WHEN old.won = 0 THEN iif(given_up IS 1, 'given-up', 'lost')
        WHEN unfinished.id IS NULL AND helped IS NOT 1 THEN 'given-up'
    END,
    iif(given_up IS 1, history.time_ms, old.time_ms),
    finished_at
FROM old_daily AS old
LEFT JOIN history ON history.id = game
LEFT JOIN unfinished ON unfinished.id = game AND old.won IS NULL
ORDER BY old.won IS NULL, history.number, old.number;
DROP TABLE old_daily;
