-- Up Migration

-- Every verdict on a structural variant of a job. The highest revision of a row stands.
CREATE TABLE sv_reviews (
  id text PRIMARY KEY,
  job_id text NOT NULL REFERENCES jobs ON DELETE CASCADE,
  row_id bigint NOT NULL,
  revision integer NOT NULL,
  -- Null withdraws the verdict before it.
  class smallint CHECK (class BETWEEN 1 AND 5),
  reason text,
  reviewer text NOT NULL,
  reviewed_at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
  -- These find the verdicts on a similar event in the account's other jobs.
  account_id uuid NOT NULL REFERENCES accounts,
  assembly text NOT NULL,
  contig text NOT NULL,
  span int8range NOT NULL,
  -- The engine's annotation that the reviewer judged, with its rank and points, in the layout of format_version.
  format_version integer NOT NULL,
  sv jsonb NOT NULL,
  UNIQUE (job_id, row_id, revision)
);
CREATE INDEX sv_reviews_by_contig ON sv_reviews (account_id, assembly, contig);
-- A review goes only with its job, whose deletion reaches it from inside a trigger.
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON sv_reviews
  FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();
