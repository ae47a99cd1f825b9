-- Up Migration

CREATE TABLE papers (
  id text PRIMARY KEY,
  classification_id text NOT NULL REFERENCES classifications ON DELETE CASCADE,
  format_version integer NOT NULL DEFAULT 1,
  -- "PMID 123", or the SHA-256 of an attached file.
  identity text NOT NULL,
  source text NOT NULL,
  pmid text,
  title text NOT NULL,
  -- The attached file, kept only until its passages are picked.
  content bytea,
  status text NOT NULL DEFAULT 'queued',
  reading jsonb,
  decisions jsonb NOT NULL DEFAULT '{}',
  created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  UNIQUE (classification_id, identity)
);
CREATE INDEX papers_unread ON papers (classification_id) WHERE status IN ('queued', 'reading');

CREATE TABLE literature_searches (
  classification_id text PRIMARY KEY REFERENCES classifications ON DELETE CASCADE,
  status text NOT NULL DEFAULT 'queued',
  hits integer,
  failure text
);
CREATE INDEX literature_searches_queued ON literature_searches (classification_id) WHERE status = 'queued';

-- A model's answers about passages. The key is a hash of the model's name, the prompt's version and all that was sent.
CREATE TABLE model_replies (
  account_id uuid NOT NULL REFERENCES accounts,
  key text NOT NULL,
  paper_id text NOT NULL REFERENCES papers ON DELETE CASCADE,
  attempt jsonb NOT NULL,
  PRIMARY KEY (account_id, key)
);
CREATE INDEX model_replies_of_paper ON model_replies (paper_id);

CREATE TABLE model_usage (
  account_id uuid NOT NULL REFERENCES accounts,
  day date NOT NULL,
  tokens bigint NOT NULL,
  PRIMARY KEY (account_id, day)
);
