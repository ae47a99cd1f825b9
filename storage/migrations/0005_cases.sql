-- Up Migration

-- What is known of the patient behind a job that is looked at by itself.
ALTER TABLE cases RENAME TO job_cases;
ALTER INDEX cases_pkey RENAME TO job_cases_pkey;
-- Null is "not asked". False was the default, so it cannot be read as a patient's refusal.
ALTER TABLE job_cases ALTER secondary_findings DROP NOT NULL, ALTER secondary_findings DROP DEFAULT;
UPDATE job_cases SET secondary_findings = NULL WHERE NOT secondary_findings;

CREATE TABLE cases (
  id text PRIMARY KEY,
  account_id uuid NOT NULL REFERENCES accounts,
  revision integer NOT NULL DEFAULT 1,
  status text NOT NULL,
  assignee text,
  -- The people and the question, in the layout of format_version.
  format_version integer NOT NULL,
  details jsonb NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  updated_at timestamptz(3) NOT NULL DEFAULT now(),
  closed_at timestamptz(3)
);
CREATE INDEX cases_by_account ON cases (account_id, created_at DESC, id DESC);
CREATE INDEX cases_by_status ON cases (account_id, status, created_at DESC, id DESC);
CREATE INDEX cases_by_assignee ON cases (account_id, assignee, created_at DESC, id DESC);

CREATE TABLE case_jobs (
  case_id text NOT NULL REFERENCES cases ON DELETE CASCADE,
  job_id text NOT NULL REFERENCES jobs ON DELETE CASCADE,
  position bigint GENERATED ALWAYS AS IDENTITY,
  -- Null links each sample to the person of the same name.
  samples jsonb,
  PRIMARY KEY (case_id, job_id)
);
CREATE INDEX case_jobs_by_job ON case_jobs (job_id);
