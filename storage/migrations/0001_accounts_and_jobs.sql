-- Up Migration

-- One row. Its id names the task queues, so installations can share a Temporal namespace.
CREATE TABLE installation (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  id text NOT NULL,
  welcomed_at timestamptz
);
INSERT INTO installation (id) VALUES (left(gen_random_uuid()::text, 8));

CREATE TABLE accounts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  name text NOT NULL UNIQUE,
  tier text NOT NULL CHECK (tier IN ('free', 'trial', 'plus', 'pro')),
  requests_per_minute integer,
  storage_quota_bytes bigint,
  cloud_grants text[] NOT NULL DEFAULT '{}',
  webhook_secret text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE api_keys (
  id text PRIMARY KEY,
  account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
  sha256 bytea NOT NULL UNIQUE,
  holder text,
  reviewer boolean NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  revoked_at timestamptz
);

CREATE TABLE jobs (
  id text PRIMARY KEY,
  account_id uuid NOT NULL REFERENCES accounts,
  kind text NOT NULL,
  options jsonb NOT NULL,
  inputs jsonb NOT NULL,
  webhook_url text,
  bundle_id text,
  reference jsonb,
  attempt integer NOT NULL DEFAULT 1,
  started_attempt integer NOT NULL DEFAULT 0,
  status text NOT NULL,
  state jsonb NOT NULL,
  state_revision bigint NOT NULL DEFAULT 0,
  step_progress jsonb,
  counts jsonb,
  warnings jsonb NOT NULL DEFAULT '{}',
  details jsonb NOT NULL DEFAULT '{}',
  error jsonb,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  queued_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now(),
  checked_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX jobs_by_account ON jobs (account_id, created_at DESC, id DESC);
CREATE INDEX jobs_unfinished ON jobs (account_id, queued_at) WHERE status NOT IN ('completed', 'failed', 'cancelled');

CREATE TABLE samples (
  job_id text NOT NULL REFERENCES jobs ON DELETE CASCADE,
  position integer NOT NULL,
  name text NOT NULL,
  relationship text,
  sex text,
  role text,
  PRIMARY KEY (job_id, position)
);

CREATE TABLE job_files (
  job_id text NOT NULL REFERENCES jobs ON DELETE CASCADE,
  position bigint GENERATED ALWAYS AS IDENTITY,
  name text NOT NULL,
  kind text NOT NULL,
  sample text,
  bytes bigint NOT NULL,
  sha256 text NOT NULL,
  blob_key text NOT NULL,
  PRIMARY KEY (job_id, name)
);

-- Job ids whose blobs must go once due: uploads that never became a job, and deleted jobs.
CREATE TABLE job_sweeps (
  job_id text PRIMARY KEY,
  due_at timestamptz NOT NULL
);

CREATE TABLE idempotency_keys (
  account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
  key text NOT NULL,
  fingerprint text NOT NULL,
  resource_id text NOT NULL,
  leased_until timestamptz NOT NULL,
  reply json,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (account_id, key)
);

CREATE TABLE audit_log (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  at timestamptz NOT NULL DEFAULT now(),
  account_id uuid NOT NULL,
  key_id text,
  holder text,
  action text NOT NULL,
  subject text,
  request_id text
);
CREATE INDEX audit_log_by_account ON audit_log (account_id, id DESC);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END
$$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON audit_log FOR EACH ROW EXECUTE FUNCTION refuse_change();

-- The layout is rate-limiter-flexible's. Unlogged, since every request writes to it and a crash may forget it.
CREATE UNLOGGED TABLE rate_limits (
  key varchar(255) PRIMARY KEY,
  points integer NOT NULL DEFAULT 0,
  expire bigint
);
