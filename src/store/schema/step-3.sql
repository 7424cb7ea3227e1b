CREATE TABLE players (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

ALTER TABLE history ADD given_up INTEGER NOT NULL DEFAULT 0;
-- 1 for a day's attempt without help, 2 for a later game on a day's board, whose day is given.
ALTER TABLE history ADD daily INTEGER NOT NULL DEFAULT 0;
ALTER TABLE history ADD later_day INTEGER;
-- NULL until they are worked out. Until `no_flag` is, `bbbv_cleared` may be too high.
ALTER TABLE history ADD no_flag INTEGER;
ALTER TABLE history ADD mistakes INTEGER;
ALTER TABLE history ADD lost_by_mistake INTEGER;
-- The version of the job that worked them out.
ALTER TABLE history ADD assessed INTEGER NOT NULL DEFAULT 0;
-- All that the statistics need of a game. One value is read several times as fast as fifteen.
ALTER TABLE history ADD entry TEXT AS (printf(
    '%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s',
    id, category, finished_at, won, given_up, ranked, daily, time_ms, bbbv, no_flag, bbbv_cleared,
    clicks, mistakes, lost_by_mistake, assessed
));

UPDATE history SET daily = 1 WHERE id IN (SELECT game FROM daily WHERE helped = 0);

DROP INDEX history_by_date;
DROP INDEX history_by_time;
-- Lists are read from this, and never from the rows with their long records.
CREATE INDEX history_by_player ON history (player, number, entry, later_day, won);
CREATE INDEX history_by_time ON history (category, won, ranked, time_ms, finished_at, number, player);
CREATE INDEX history_by_assessment ON history (assessed);

INSERT INTO players (name) SELECT player FROM history UNION SELECT player FROM unfinished;

ALTER TABLE daily RENAME TO shared_daily;
-- The last three columns are NULL until the attempt ends. The player is NULL in the attempts that
-- were stored without one, until the settings have helped to tell who played last.
CREATE TABLE daily (
    number INTEGER PRIMARY KEY,
    player TEXT,
    day INTEGER NOT NULL,
    game INTEGER NOT NULL,
    won INTEGER,
    helped INTEGER,
    time_ms INTEGER,
    UNIQUE (player, day)
);
INSERT INTO daily (day, game, won, helped, time_ms)
SELECT day, game, won, helped, time_ms FROM shared_daily ORDER BY day;
DROP TABLE shared_daily;
