-- From here on `daily` is 2 for a game on any board that was known, 3 for an imported game, and 4 for
-- an imported one that sets no record.
-- An import looks here for a replay of a game that was played in Saper.
CREATE INDEX own_games_by_result ON history (given_up, bbbv, time_ms) WHERE daily < 3;
-- Finds who played last without reading through an archive.
CREATE INDEX own_games_by_number ON history (number) WHERE daily < 3;
