import { type Command, InvalidArgumentError, Option } from 'commander';
import { Problem } from '../../common/problem.js';
import type { Stores } from '../../runtime/stores.js';
import { type Tier, TIERS } from '../../storage/accounts/account-store.js';
import { PRINTABLE_NAME } from '../../storage/accounts/key-store.js';
import { storedBytes } from '../../storage/accounts/storage-quota.js';
import { parseGrant } from '../../transfer/source-url.js';
import { printRows } from '../table.js';
import { withStores } from '../with-stores.js';

const tierOption = (description: string): Option => new Option('--tier <tier>', description).choices(TIERS);

function name(text: string): string {
  if (PRINTABLE_NAME.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('Give 1 to 100 printable characters.');
}

function count(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1.');
}

const countOrDefault = (text: string): number | 'default' => (text === 'default' ? text : count(text));

function audit({ audit }: Stores, action: string, key: { id: string; accountId: string }): Promise<void> {
  return audit.record({ accountId: key.accountId, action, subject: key.id });
}

function registerKeys(keys: Command): void {
  keys
    .command('create')
    .description('make a key, and its account if that is new; the key is shown only this once')
    .requiredOption('--account <name>', 'the account', name)
    .addOption(tierOption("the account's tier; needed for a new account, and changes an existing one's"))
    .option('--holder <name>', 'the person who holds the key', name)
    .option('--reviewer', 'let the holder sign classifications and issue reports', false)
    .option('--admin', "let the holder erase cases, and manage the account's keys and settings", false)
    .action((options: { account: string; tier?: Tier; holder?: string; reviewer: boolean; admin: boolean }) =>
      withStores(async (stores) => {
        const { account: accountName, tier, holder = null, reviewer, admin } = options;
        const account = await (tier
          ? stores.accounts.ensure(accountName, tier)
          : stores.accounts.byName(accountName));
        const key = await stores.keys.issue({ accountId: account.id, holder, reviewer, admin });
        await audit(stores, 'key.create', key);
        if (reviewer && holder === null)
          console.error('This key has no --holder, so it cannot sign a review.');
        console.log(key.secret);
      }),
    );

  keys
    .command('list')
    .description('list keys, without their secrets')
    .option('--account <name>', 'only this account')
    .option('--json', 'print JSON')
    .action((options: { account?: string; json?: boolean }) =>
      withStores(async (stores) => {
        const rows = (await stores.keys.list(options.account)).map(
          ({ accountId, createdAt, revokedAt, expiresAt, subject, ...key }) => ({
            ...key,
            created_at: createdAt,
            revoked_at: revokedAt,
            expires_at: expiresAt,
          }),
        );
        printRows(rows, options);
      }),
    );

  keys
    .command('rotate')
    .description('revoke a key and print a new one with the same account, holder and role')
    .argument('<key>', 'the key or its id')
    .action((idOrSecret: string) =>
      withStores(async (stores) => {
        const key = await stores.keys.rotate(idOrSecret);
        await audit(stores, 'key.rotate', key);
        console.log(key.secret);
      }),
    );

  keys
    .command('revoke')
    .description('end a key at once')
    .argument('<key>', 'the key or its id')
    .action((idOrSecret: string) =>
      withStores(async (stores) => audit(stores, 'key.revoke', await stores.keys.revoke(idOrSecret))),
    );
}

interface AccountOptions {
  tier?: Tier;
  requestsPerMinute?: number | 'default';
  storageQuotaBytes?: number | 'default';
  grant?: string[];
  revokeGrant?: string[];
}

function registerAccounts(accounts: Command): void {
  accounts
    .command('list')
    .description('list accounts with their limits and use')
    .option('--json', 'print JSON')
    .action((options: { json?: boolean }) =>
      withStores(async ({ accounts, database }) => {
        const rows = (await accounts.list()).map(async (account) => ({
          name: account.name,
          tier: account.tier,
          requests_per_minute: account.requestsPerMinute,
          storage_quota_bytes: account.storageQuotaBytes,
          stored_bytes: await storedBytes(database, account.id),
          cloud_grants: account.cloudGrants.join(',') || null,
        }));
        printRows(await Promise.all(rows), options);
      }),
    );

  accounts
    .command('set')
    .description("change an account's tier, limits or buckets")
    .argument('<name>')
    .addOption(tierOption('its tier'))
    .option('--requests-per-minute <count>', 'its rate limit, or "default"', countOrDefault)
    .option('--storage-quota-bytes <count>', 'its quota, or "default"', countOrDefault)
    .option(
      '--grant <bucket...>',
      "let it use the operator's credentials for s3://bucket, gs://bucket or az://container",
    )
    .option('--revoke-grant <bucket...>', 'take that back')
    .action(async (accountName: string, options: AccountOptions) => {
      if (Object.keys(options).length === 0)
        throw new Problem('invalid_request', 'Nothing to change. See --help.');
      const [granted, revoked] = [options.grant, options.revokeGrant].map((buckets = []) =>
        buckets.map(parseGrant),
      );
      await withStores(async ({ accounts, audit }) => {
        const account = await accounts.byName(accountName);
        const limit = (given: number | 'default' | undefined, now: number | null): number | null =>
          given === 'default' ? null : (given ?? now);
        await accounts.update(accountName, {
          tier: options.tier ?? account.tier,
          requestsPerMinute: limit(options.requestsPerMinute, account.requestsPerMinute),
          storageQuotaBytes: limit(options.storageQuotaBytes, account.storageQuotaBytes),
          cloudGrants: [...new Set([...account.cloudGrants, ...granted])].filter(
            (grant) => !revoked.includes(grant),
          ),
        });
        await audit.record({ accountId: account.id, action: 'account.change' });
      });
    });
}

export function register(program: Command): void {
  registerKeys(program.command('keys').description('create, list, rotate and revoke API keys'));
  registerAccounts(program.command('accounts').description('tiers, limits and cloud grants'));
  program
    .command('audit')
    .description('print the audit log, newest first')
    .option('--account <name>', 'only this account')
    .option('--limit <count>', 'how many entries', count, 100)
    .option('--json', 'print JSON')
    .action((options: { account?: string; limit: number; json?: boolean }) =>
      withStores(async ({ accounts, audit }) => {
        const account = options.account === undefined ? undefined : await accounts.byName(options.account);
        const entries = await audit.list({ accountId: account?.id, limit: options.limit });
        printRows(
          entries.map((entry) => ({ ...entry })),
          options,
        );
      }),
    );
}
