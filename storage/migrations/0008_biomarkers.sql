-- Up Migration

-- What a laboratory adds to the published evidence on tumours.
CREATE TABLE biomarker_tables (
  account_id uuid PRIMARY KEY REFERENCES accounts,
  format_version integer NOT NULL DEFAULT 1,
  biomarkers json NOT NULL DEFAULT '[]',
  biomarkers_by text,
  -- The version of Varloom's diagnostic markers that it approved.
  markers_version text,
  markers_by text,
  markers_at timestamptz(3)
);
