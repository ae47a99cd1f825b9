-- Up Migration

CREATE TABLE cases (
  job_id text PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
  phenotype_terms text[] NOT NULL DEFAULT '{}',
  indication_genes text[] NOT NULL DEFAULT '{}',
  secondary_findings boolean NOT NULL DEFAULT false,
  pedigree jsonb
);

CREATE TABLE saved_filters (
  account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
  name text NOT NULL,
  description text,
  content jsonb NOT NULL,
  updated_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (account_id, name)
);

CREATE TABLE gene_panels (
  account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
  name text NOT NULL,
  description text,
  content jsonb NOT NULL,
  updated_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (account_id, name)
);

-- What a reviewer last signed for each classification, found by its normalised allele.
CREATE TABLE verdicts (
  classification_id text PRIMARY KEY,
  account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
  job_id text REFERENCES jobs ON DELETE CASCADE,
  assembly text NOT NULL,
  contig text NOT NULL,
  pos bigint NOT NULL,
  ref text NOT NULL,
  alt text NOT NULL,
  classification_type text NOT NULL,
  classification text NOT NULL,
  status text NOT NULL,
  reviewer text,
  comment text,
  reviewed_at timestamptz NOT NULL,
  result jsonb NOT NULL
);
CREATE INDEX verdicts_by_place ON verdicts (account_id, assembly, contig, pos);
CREATE INDEX verdicts_by_job ON verdicts (job_id);
