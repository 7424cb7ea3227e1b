-- The best pace of a timed sitting, for one exercise. NULL until one is finished.
ALTER TABLE lessons ADD pace_ms INTEGER;
