-- Up Migration

ALTER TABLE classifications ADD COLUMN case_id text REFERENCES cases ON DELETE CASCADE;
ALTER TABLE classification_batches ADD COLUMN case_id text REFERENCES cases ON DELETE CASCADE;
CREATE INDEX classifications_by_case ON classifications (case_id) WHERE case_id IS NOT NULL;
CREATE INDEX classification_batches_by_case ON classification_batches (case_id) WHERE case_id IS NOT NULL;

-- A verdict is what now stands on a classification, whose id it shares, or on a job's row of a structural variant.
ALTER TABLE verdicts RENAME classification_id TO id;
ALTER TABLE verdicts
  ADD COLUMN classification_id text UNIQUE REFERENCES classifications ON DELETE CASCADE,
  ADD COLUMN case_id text REFERENCES cases ON DELETE CASCADE,
  ADD COLUMN row_id bigint,
  ADD COLUMN span int8range,
  ADD COLUMN revision integer NOT NULL DEFAULT 1,
  ADD COLUMN section text,
  ADD COLUMN condition text,
  -- What a reviewer wrote for the report, and how the variant's genes stood to the case's indication.
  ADD COLUMN interpretation jsonb,
  ADD COLUMN indication_fit jsonb,
  ALTER contig DROP NOT NULL,
  ALTER pos DROP NOT NULL,
  ALTER ref DROP NOT NULL,
  ALTER alt DROP NOT NULL;
UPDATE verdicts SET classification_id = classifications.id, revision = classifications.revision
  FROM classifications WHERE classifications.id = verdicts.id;
CREATE INDEX verdicts_by_case ON verdicts (case_id) WHERE case_id IS NOT NULL;
CREATE UNIQUE INDEX verdicts_by_row ON verdicts (job_id, row_id, coalesce(case_id, '')) WHERE row_id IS NOT NULL;

-- The history of every verdict. The class is null where a structural variant had none.
ALTER TABLE classification_reviews RENAME TO reviews;
ALTER TABLE reviews RENAME classification_id TO verdict_id;
ALTER TABLE reviews
  DROP CONSTRAINT classification_reviews_classification_id_fkey,
  ADD FOREIGN KEY (verdict_id) REFERENCES verdicts ON DELETE CASCADE,
  ADD COLUMN section text,
  ADD COLUMN condition text,
  ALTER classification_before DROP NOT NULL,
  ALTER classification DROP NOT NULL;

CREATE TEMPORARY TABLE structural_reviews AS
SELECT *,
  first_value(id) OVER history AS verdict_id,
  lag(classification) OVER history AS classification_before,
  CASE WHEN class IS NULL THEN 'withdrawn' WHEN class = (sv->>'rank')::int THEN 'approved' ELSE 'overridden' END AS status
FROM sv_reviews, LATERAL (
  SELECT (ARRAY['Benign', 'Likely Benign', 'Uncertain Significance (VUS)', 'Likely Pathogenic', 'Pathogenic'])[class]
) AS named (classification)
WINDOW history AS (PARTITION BY job_id, row_id ORDER BY revision);

INSERT INTO verdicts (id, account_id, job_id, row_id, assembly, contig, span, classification_type, classification,
  status, revision, reviewer, comment, reviewed_at, result)
SELECT DISTINCT ON (verdict_id) verdict_id, account_id, job_id, row_id, assembly, contig, span, 'sv',
  coalesce(classification, classification_before), status, revision, reviewer, reason, reviewed_at,
  jsonb_build_object('format_version', format_version, 'sv', sv)
FROM structural_reviews ORDER BY verdict_id, revision DESC;

INSERT INTO reviews (id, verdict_id, revision, status, reviewer, via, comment, changes, classification_before,
  classification, reviewed_at)
SELECT id, verdict_id, revision, status, reviewer, 'http', reason, '[]', classification_before, classification, reviewed_at
FROM structural_reviews;

DROP TABLE structural_reviews, sv_reviews;

-- What a reviewer wrote for the draft as a whole.
CREATE TABLE report_drafts (
  case_id text PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  conclusion jsonb NOT NULL
);

ALTER TABLE accounts ADD COLUMN reports_numbered integer NOT NULL DEFAULT 0;

-- All versions of a case's report have one number.
CREATE TABLE report_numbers (
  case_id text PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  number text NOT NULL
);

CREATE TABLE reports (
  id text PRIMARY KEY,
  account_id uuid NOT NULL REFERENCES accounts,
  case_id text NOT NULL REFERENCES cases ON DELETE CASCADE,
  number text NOT NULL,
  version integer NOT NULL,
  reason text,
  issued_by text NOT NULL,
  issued_at timestamptz(3) NOT NULL,
  UNIQUE (case_id, version)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON reports
  FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();

CREATE TABLE report_files (
  report_id text NOT NULL REFERENCES reports ON DELETE CASCADE,
  format text NOT NULL,
  content bytea NOT NULL,
  sha256 text NOT NULL,
  PRIMARY KEY (report_id, format)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON report_files
  FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();

-- What a report rests on. The checks wait for the commit, so that erasing a case can take all of it at once.
CREATE TABLE report_sources (
  report_id text NOT NULL REFERENCES reports ON DELETE CASCADE,
  job_id text REFERENCES jobs DEFERRABLE INITIALLY DEFERRED,
  verdict_id text REFERENCES verdicts DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX report_sources_by_report ON report_sources (report_id);
CREATE INDEX report_sources_by_job ON report_sources (job_id);
CREATE INDEX report_sources_by_verdict ON report_sources (verdict_id);
