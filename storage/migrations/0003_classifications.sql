-- Up Migration

CREATE TABLE classification_batches (
  id text PRIMARY KEY,
  account_id uuid NOT NULL REFERENCES accounts,
  job_id text REFERENCES jobs ON DELETE CASCADE,
  -- Emptied at the end, so that deleting a member leaves nothing of it.
  request json,
  total integer NOT NULL,
  done integer NOT NULL DEFAULT 0,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  checked_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX classification_batches_by_job ON classification_batches (job_id);
CREATE INDEX classification_batches_unfinished ON classification_batches (checked_at) WHERE done < total;

CREATE TABLE classifications (
  id text PRIMARY KEY,
  account_id uuid NOT NULL REFERENCES accounts,
  job_id text REFERENCES jobs ON DELETE CASCADE,
  batch_id text REFERENCES classification_batches ON DELETE CASCADE,
  batch_index integer,
  -- While it is running, result holds the rules' answer and the model is being asked.
  status text NOT NULL CHECK (status IN ('queued', 'running', 'completed', 'failed')),
  request json NOT NULL,
  model_task json,
  model_attempts jsonb NOT NULL DEFAULT '[]',
  result json,
  -- The part of the result that lists show.
  headline json,
  error json,
  review_status text NOT NULL DEFAULT 'pending',
  revision integer NOT NULL DEFAULT 0,
  refused_signal jsonb,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  checked_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX classifications_by_account ON classifications (account_id, created_at DESC, id DESC) WHERE status = 'completed';
CREATE INDEX classifications_by_job ON classifications (job_id) WHERE job_id IS NOT NULL;
CREATE UNIQUE INDEX classifications_by_batch ON classifications (batch_id, batch_index) WHERE batch_id IS NOT NULL;
CREATE INDEX classifications_unanswered ON classifications (checked_at) WHERE status <> 'completed' AND batch_id IS NULL;

CREATE TABLE classification_reviews (
  id text PRIMARY KEY,
  classification_id text NOT NULL REFERENCES classifications ON DELETE CASCADE,
  revision integer NOT NULL,
  status text NOT NULL,
  reviewer text NOT NULL,
  via text NOT NULL,
  comment text,
  changes jsonb NOT NULL,
  classification_before text NOT NULL,
  classification text NOT NULL,
  reviewed_at timestamptz(3) NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (classification_id, revision)
);
-- A review goes only with its classification, whose deletion reaches it from inside a trigger.
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON classification_reviews
  FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();

-- Workflows to erase. Triggers fill it, so that deleting a job reaches those of its classifications too.
CREATE TABLE workflow_sweeps (workflow_id text PRIMARY KEY);

CREATE FUNCTION sweep_workflow() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO workflow_sweeps VALUES (OLD.id) ON CONFLICT DO NOTHING;
  RETURN NULL;
END
$$;
CREATE TRIGGER sweep_workflow AFTER DELETE ON classifications
  FOR EACH ROW WHEN (OLD.batch_id IS NULL) EXECUTE FUNCTION sweep_workflow();
CREATE TRIGGER sweep_workflow AFTER DELETE ON classification_batches
  FOR EACH ROW EXECUTE FUNCTION sweep_workflow();
