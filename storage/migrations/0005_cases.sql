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
  -- The names by which the case is found, in lower case: its own, and then those with its jobs', which triggers keep.
  names text NOT NULL,
  search_text text NOT NULL DEFAULT '',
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
  names text NOT NULL,
  PRIMARY KEY (case_id, job_id)
);
CREATE INDEX case_jobs_by_job ON case_jobs (job_id);

-- These let an index find any part of a name, without an extension that a server may lack.
CREATE FUNCTION trigrams(text) RETURNS text[] LANGUAGE sql IMMUTABLE
  AS 'SELECT array(SELECT DISTINCT substr($1, place, 3) FROM generate_series(1, length($1) - 2) AS place)';
CREATE INDEX cases_by_text ON cases USING gin (trigrams(search_text)) WITH (fastupdate = off);

CREATE FUNCTION set_search_text() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.search_text := concat_ws(E'\n', NEW.names, (SELECT string_agg(names, E'\n') FROM case_jobs WHERE case_id = NEW.id));
  RETURN NEW;
END
$$;
CREATE TRIGGER search_text BEFORE INSERT OR UPDATE OF names ON cases FOR EACH ROW EXECUTE FUNCTION set_search_text();

-- The rows of a case's jobs as one table. It is derived, and is made again whenever it is missing.
CREATE TABLE case_tables (
  case_id text PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  -- A hash of all that it was made from.
  recipe text NOT NULL,
  prefix text NOT NULL UNIQUE,
  sha256 text NOT NULL
);

-- Folders of blobs to remove once due. A table's is put here before it is written, and again when it is dropped.
CREATE TABLE blob_sweeps (
  prefix text PRIMARY KEY,
  due_at timestamptz NOT NULL DEFAULT now()
);

CREATE FUNCTION sweep_blob() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO blob_sweeps VALUES (OLD.prefix) ON CONFLICT (prefix) DO UPDATE SET due_at = now();
  RETURN NULL;
END
$$;
CREATE TRIGGER sweep_blob AFTER DELETE OR UPDATE OF prefix ON case_tables FOR EACH ROW EXECUTE FUNCTION sweep_blob();

-- A job's names and rows must not outlive it in a case, however the link goes.
CREATE FUNCTION follow_case_jobs() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE cases SET names = names, updated_at = now() WHERE id = coalesce(NEW.case_id, OLD.case_id);
  DELETE FROM case_tables WHERE case_id = OLD.case_id;
  RETURN NULL;
END
$$;
CREATE TRIGGER follow AFTER INSERT OR UPDATE OR DELETE ON case_jobs FOR EACH ROW EXECUTE FUNCTION follow_case_jobs();
