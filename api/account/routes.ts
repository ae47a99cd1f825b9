import { z } from 'zod';
import { changePolicy, PolicySchema, readPolicy } from '../../cases/policy.js';
import { requireAdmin } from '../../cases/roles.js';
import { ASSEMBLIES } from '../../common/assembly.js';
import { TIERS } from '../../storage/accounts/account-store.js';
import { storedBytes } from '../../storage/accounts/storage-quota.js';
import { ok, type Route, route } from '../http/route.js';
import { checkUrl } from '../jobs/submit.js';
import { textInteger } from '../http/validation.js';
import { ReferenceSchema } from '../jobs/schemas.js';

export const AccountSchema = z
  .object({
    account: z.string(),
    tier: z.enum(TIERS),
    key_id: z.string(),
    holder: z.string().nullable(),
    reviewer: z.boolean(),
    admin: z.boolean(),
    expires_at: z.iso.datetime().nullable().describe('Only the key of a sign-in expires.'),
    requests_per_minute: z.int(),
    storage: z.object({ used_bytes: z.int(), quota_bytes: z.int().nullable() }),
    cloud_grants: z.array(z.string()),
    webhook_secret: z.string().describe("Signs this account's webhooks."),
  })
  .meta({ id: 'Account' });

const AuditPage = z.object({
  entries: z.array(
    z.object({
      id: z.int(),
      at: z.iso.datetime(),
      account: z.string(),
      key_id: z.string().nullable(),
      holder: z.string().nullable(),
      action: z.string(),
      subject: z.string().nullable(),
      request_id: z.string().nullable(),
    }),
  ),
  next_cursor: z.string().nullable(),
});

export type AuditPage = z.infer<typeof AuditPage>;

const ofSettings = { path: '/api/account/settings', tag: 'Account', replies: { 200: PolicySchema } };

export const accountRoutes: Route[] = [
  route(
    {
      method: 'get',
      path: '/api/account',
      tag: 'Account',
      summary: 'Whose key this is',
      replies: { 200: AccountSchema },
    },
    async ({
      services: { database, settings },
      caller: { account, keyId, holder, reviewer, admin, expiresAt },
    }) =>
      ok({
        account: account.name,
        tier: account.tier,
        key_id: keyId,
        holder,
        reviewer,
        admin,
        expires_at: expiresAt?.toISOString() ?? null,
        requests_per_minute: account.requestsPerMinute ?? settings.VARLOOM_REQUESTS_PER_MINUTE,
        storage: {
          used_bytes: await storedBytes(database, account.id),
          quota_bytes: account.storageQuotaBytes ?? settings.VARLOOM_STORAGE_QUOTA_BYTES ?? null,
        },
        cloud_grants: account.cloudGrants,
        webhook_secret: account.webhookSecret,
      } satisfies z.infer<typeof AccountSchema>),
  ),

  route(
    { ...ofSettings, method: 'get', summary: "The laboratory's settings" },
    async ({ services, caller }) => ok(await readPolicy(services.database, caller.account.id)),
  ),

  route(
    {
      ...ofSettings,
      method: 'patch',
      summary: 'Change the settings that are given',
      description: 'Needs an admin key.',
      body: PolicySchema.partial(),
      audit: 'account.settings',
    },
    async ({ services, caller, body }) => {
      requireAdmin(caller, "Changing the account's settings");
      if (body.alert_webhook_url) await checkUrl('alert_webhook_url', body.alert_webhook_url, 'webhook');
      return ok(await changePolicy(services.database, caller.account.id, body));
    },
  ),

  route(
    {
      method: 'get',
      path: '/api/audit',
      tag: 'Account',
      summary: "The account's audit log, newest first",
      query: z.strictObject({
        limit: textInteger(1, 1000).default(100),
        cursor: textInteger(1, Number.MAX_SAFE_INTEGER).optional(),
      }),
      replies: { 200: AuditPage },
    },
    async ({ services, caller, query: { limit, cursor } }) => {
      const entries = await services.audit.list({ accountId: caller.account.id, before: cursor, limit });
      return ok({ entries, next_cursor: entries.length === limit ? String(entries.at(-1)!.id) : null });
    },
  ),

  route(
    {
      method: 'get',
      path: '/api/references',
      tag: 'Service',
      summary: 'The reference bundles that new work gets',
      replies: { 200: z.object({ references: z.array(ReferenceSchema) }) },
    },
    async ({ services }) => {
      const current = await Promise.all(ASSEMBLIES.map((assembly) => services.bundles.current(assembly)));
      return ok({ references: current.filter((bundle) => bundle !== null) });
    },
  ),
];
