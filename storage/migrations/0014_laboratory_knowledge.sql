-- Up Migration

-- Classes that the laboratory gave before it used Varloom. Nobody has signed them here.
CREATE TABLE imported_verdicts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  account_id uuid NOT NULL REFERENCES accounts,
  format_version integer NOT NULL DEFAULT 1,
  assembly text NOT NULL,
  contig text NOT NULL,
  pos bigint NOT NULL,
  ref text NOT NULL,
  alt text NOT NULL,
  name text NOT NULL,
  classification_type text NOT NULL,
  classification text NOT NULL,
  condition text,
  evaluated_on date,
  comment text,
  -- A hash of the allele, the class, the condition and the date, so that a table can be sent twice.
  identity text NOT NULL,
  imported_by text,
  imported_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (account_id, identity)
);
CREATE INDEX imported_verdicts_by_place ON imported_verdicts (account_id, assembly, contig, pos);

-- Such as "PanelApp 522, version 2.5". Null for a panel that was typed in or edited.
ALTER TABLE gene_panels ADD version text;
ALTER TABLE saved_filters ADD version text;

-- What a reanalysis found that needs a person. A dismissed one stays, so that it is never raised again.
CREATE TABLE alerts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  account_id uuid NOT NULL REFERENCES accounts,
  case_id text NOT NULL REFERENCES cases ON DELETE CASCADE,
  format_version integer NOT NULL DEFAULT 1,
  kind text NOT NULL,
  identity text NOT NULL,
  variant text NOT NULL,
  message text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  announced boolean NOT NULL DEFAULT false,
  dismissed_at timestamptz,
  dismissed_by text
);
CREATE UNIQUE INDEX alerts_once ON alerts (case_id, kind, md5(identity));
CREATE INDEX alerts_open ON alerts (account_id, created_at) WHERE dismissed_at IS NULL;

-- The strong candidates that a case had before the reanalysis that is under way.
CREATE TABLE candidate_baselines (
  case_id text PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  candidates jsonb NOT NULL
);
