-- Up Migration

-- Each indexed sample has a number in its account, its slot. No number is used twice.
ALTER TABLE accounts ADD COLUMN slots_numbered integer NOT NULL DEFAULT 0;

-- The Parquet files of the allele index. They are derived from the jobs' tables, and made again where one is missing.
CREATE TABLE allele_segments (
  prefix text PRIMARY KEY,
  account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
  assembly text NOT NULL,
  format_version integer NOT NULL,
  bytes bigint NOT NULL,
  sha256 text NOT NULL,
  -- How many jobs it was written with, and whether one of them has been deleted since.
  jobs integer NOT NULL,
  stale boolean NOT NULL,
  -- Put off after a failure.
  due_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX allele_segments_by_account ON allele_segments (account_id);
CREATE TRIGGER sweep_blob AFTER DELETE ON allele_segments FOR EACH ROW EXECUTE FUNCTION sweep_blob();

-- Every job that has a variant table. One without a segment is still to be indexed.
CREATE TABLE indexed_jobs (
  job_id text PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
  segment text REFERENCES allele_segments ON DELETE SET NULL,
  first_slot integer,
  slots integer,
  has_events boolean,
  due_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX indexed_jobs_by_segment ON indexed_jobs (segment);
INSERT INTO indexed_jobs (job_id) SELECT DISTINCT job_id FROM job_files WHERE kind = 'parquet';

CREATE FUNCTION leave_segment() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE allele_segments SET stale = true WHERE prefix = OLD.segment;
  DELETE FROM allele_segments WHERE prefix = OLD.segment AND NOT EXISTS (SELECT FROM indexed_jobs WHERE segment = prefix);
  RETURN NULL;
END
$$;
CREATE TRIGGER leave_segment AFTER DELETE ON indexed_jobs FOR EACH ROW EXECUTE FUNCTION leave_segment();
