import { Problem } from '../common/problem.js';
import type { Caller, IssuedKey, KeyRecord, KeyStore } from '../storage/accounts/key-store.js';
import type { AuditLog } from '../storage/audit/audit-log.js';
import { requireAdmin } from './roles.js';

interface Stores {
  keys: KeyStore;
  audit: AuditLog;
}

const ACT = "Managing the account's keys";

export function listKeys({ keys }: Stores, caller: Caller): Promise<KeyRecord[]> {
  requireAdmin(caller, ACT);
  return keys.list(caller.account.name);
}

export async function createKey(
  { keys, audit }: Stores,
  caller: Caller,
  grant: Pick<KeyRecord, 'holder' | 'reviewer' | 'admin'>,
): Promise<IssuedKey> {
  requireAdmin(caller, ACT);
  const { account, keyId, holder } = caller;
  const key = await keys.issue({ ...grant, accountId: account.id });
  await audit.record({ accountId: account.id, keyId, holder, action: 'key.create', subject: key.id });
  return key;
}

export async function revokeKey(stores: Stores, caller: Caller, id: string): Promise<void> {
  const key = (await listKeys(stores, caller)).find((listed) => listed.id === id && !listed.revokedAt);
  if (!key) throw new Problem('not_found', 'This account has no key in force with that id.');
  if (id === caller.keyId)
    throw new Problem(
      'conflict',
      'A key cannot revoke itself, since the account might be left without an admin.',
    );
  await stores.keys.revoke(id);
}
