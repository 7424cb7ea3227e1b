-- A move of a finished game to practise, and when.
CREATE TABLE drills (
    number INTEGER PRIMARY KEY,
    player TEXT NOT NULL,
    game INTEGER NOT NULL,
    move INTEGER NOT NULL,
    -- 0 for a mistake that lost the game, 1 for a lucky one, 2 for a pause.
    slip INTEGER NOT NULL,
    -- Of new drills the highest comes first: a mistake's game's number, or a pause's milliseconds.
    weight INTEGER NOT NULL,
    answers INTEGER NOT NULL DEFAULT 0,
    interval_days INTEGER NOT NULL DEFAULT 0,
    -- A day. NULL for a new drill, and 2147483647 for one that was dismissed.
    due INTEGER,
    UNIQUE (game, move)
);
CREATE INDEX drills_by_turn ON drills (player, slip, due, weight);

CREATE TRIGGER drills_go_with_their_game AFTER DELETE ON history BEGIN
    DELETE FROM drills WHERE game = old.id;
END;
CREATE TRIGGER drills_follow_their_game AFTER UPDATE OF player ON history BEGIN
    UPDATE drills SET player = new.player WHERE game = new.id;
END;

CREATE TABLE lessons (
    number INTEGER PRIMARY KEY,
    player TEXT NOT NULL,
    lesson TEXT NOT NULL,
    solved INTEGER NOT NULL,
    UNIQUE (player, lesson)
);
