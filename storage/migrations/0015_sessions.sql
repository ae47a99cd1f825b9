-- Up Migration

-- A sign-in by OpenID Connect is a key that expires. `subject` is the provider's lasting id for the person.
ALTER TABLE api_keys
  ADD COLUMN expires_at timestamptz,
  ADD COLUMN subject text,
  ADD CHECK ((expires_at IS NULL) = (subject IS NULL));
