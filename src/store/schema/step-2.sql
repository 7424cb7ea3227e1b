-- Release 1 let an undone loss go on under the id that it has in the history. The new id is the old
-- one XOR a constant, so that a copy migrated in memory agrees with the file migrated later.
UPDATE OR IGNORE unfinished
SET id = (id | 0x5A17C3E9D2B46F81) & ~(id & 0x5A17C3E9D2B46F81)
WHERE id IN (SELECT id FROM history);
