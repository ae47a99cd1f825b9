-- Up Migration

-- A tag or a note on one variant of a case. It names the allele and not a row, so it outlives a reanalysis.
CREATE TABLE variant_notes (
  id text PRIMARY KEY,
  case_id text NOT NULL REFERENCES cases ON DELETE CASCADE,
  format_version integer NOT NULL DEFAULT 1,
  allele text NOT NULL,
  tag text,
  text text,
  author text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  CHECK ((tag IS NULL) <> (text IS NULL))
);
-- An allele can be longer than an index entry may be.
CREATE UNIQUE INDEX variant_notes_one_tag ON variant_notes (case_id, md5(allele), tag);
