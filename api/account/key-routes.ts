import { z } from 'zod';
import { createKey, listKeys, revokeKey } from '../../cases/keys.js';
import { type KeyRecord, PRINTABLE_NAME } from '../../storage/accounts/key-store.js';
import { ok, type Route, route } from '../http/route.js';

const KeySchema = z
  .object({
    key_id: z.string(),
    holder: z.string().nullable(),
    reviewer: z.boolean(),
    admin: z.boolean(),
    created_at: z.iso.datetime(),
    revoked_at: z.iso.datetime().nullable(),
    expires_at: z.iso.datetime().nullable().describe('Only the key of a sign-in expires.'),
  })
  .meta({ id: 'Key' });

const NewKey = z.strictObject({
  holder: z
    .string()
    .trim()
    .regex(PRINTABLE_NAME, 'give 1 to 100 printable characters')
    .describe('The person or program that will use it.'),
  reviewer: z.boolean().default(false),
  admin: z.boolean().default(false),
});

export const IssuedKeySchema = z.object({
  key_id: z.string(),
  key: z.string().describe('Shown only this once.'),
});

export type KeyView = z.infer<typeof KeySchema>;
export type IssuedKeyView = z.infer<typeof IssuedKeySchema>;

function keyView({ id, holder, reviewer, admin, createdAt, revokedAt, expiresAt }: KeyRecord): KeyView {
  return {
    key_id: id,
    holder,
    reviewer,
    admin,
    created_at: createdAt.toISOString(),
    revoked_at: revokedAt?.toISOString() ?? null,
    expires_at: expiresAt?.toISOString() ?? null,
  };
}

const all = { path: '/api/keys', tag: 'Account', description: 'Needs an admin key.' };

export const keyRoutes: Route[] = [
  route(
    {
      ...all,
      method: 'get',
      summary: "The account's keys and current sign-ins, oldest first",
      replies: { 200: z.object({ keys: z.array(KeySchema) }) },
    },
    async ({ services, caller }) => ok({ keys: (await listKeys(services, caller)).map(keyView) }),
  ),

  route(
    {
      ...all,
      method: 'post',
      summary: 'Make a key',
      body: NewKey,
      replies: { 201: IssuedKeySchema },
      secret: true,
    },
    async ({ services, caller, body }) => {
      const { id, secret } = await createKey(services, caller, body);
      return { status: 201, body: { key_id: id, key: secret } satisfies IssuedKeyView };
    },
  ),

  route(
    {
      ...all,
      method: 'delete',
      path: '/api/keys/:id',
      summary: 'Revoke a key, or end a sign-in',
      // A whole key must not reach the audit log.
      params: z.object({ id: z.string().regex(/^vlk_[\da-f]{12}$/, "expected a key's id, and not the key") }),
      replies: { 204: null },
      audit: 'key.revoke',
    },
    async ({ services, caller, params }) => {
      await revokeKey(services, caller, params.id);
      return { status: 204 };
    },
  ),
];
