-- Up Migration

ALTER TABLE api_keys ADD COLUMN admin boolean NOT NULL DEFAULT false;

-- Only the settings that were set. The defaults are in cases/policy.ts.
ALTER TABLE accounts ADD COLUMN settings jsonb NOT NULL DEFAULT '{}';
