import { Problem } from '../../common/problem.js';
import type { Stores } from '../../runtime/stores.js';
import {
  type Caller,
  type IssuedKey,
  type KeyRecord,
  PRINTABLE_NAME,
} from '../../storage/accounts/key-store.js';
import type { Claims } from './provider.js';
import type { SignInSettings } from './settings.js';

/** Someone whom the provider knows, but who is in none of the groups, gets nothing. */
export function grantOf(
  claims: Claims,
  settings: SignInSettings,
): Pick<KeyRecord, 'holder' | 'reviewer' | 'admin'> {
  const { VARLOOM_OIDC_NAME_CLAIM: nameClaim, VARLOOM_OIDC_GROUPS_CLAIM: groupsClaim } = settings;
  const groups: unknown[] = [claims[groupsClaim] ?? []].flat();
  const isIn = (listed: string[]): boolean => listed.some((group) => groups.includes(group));
  const [reviewer, admin] = [
    isIn(settings.VARLOOM_OIDC_REVIEWER_GROUPS),
    isIn(settings.VARLOOM_OIDC_ADMIN_GROUPS),
  ];
  if (!reviewer && !admin && !isIn(settings.VARLOOM_OIDC_ANALYST_GROUPS)) {
    const cause =
      groupsClaim in claims
        ? 'You are in no group that may use Varloom'
        : `The identity provider sent no "${groupsClaim}" claim for you`;
    throw new Problem('sign_in_refused', `${cause}. Ask the operator.`);
  }
  const name = claims[nameClaim];
  if (typeof name !== 'string' || !PRINTABLE_NAME.test(name.trim()))
    throw new Problem(
      'sign_in_refused',
      `The identity provider's "${nameClaim}" claim has no name of 1 to 100 printable characters. Ask the operator.`,
    );
  return { holder: name.trim(), reviewer, admin };
}

/** A sign-in is a key that expires, so every route and the audit log treat the two alike. */
export async function beginSession(
  { accounts, keys, audit }: Stores,
  claims: Claims,
  settings: SignInSettings,
): Promise<IssuedKey> {
  const grant = grantOf(claims, settings);
  const { id: accountId } = await accounts.byName(settings.VARLOOM_OIDC_ACCOUNT);
  const expiresAt = new Date(Date.now() + settings.VARLOOM_OIDC_SESSION_MINUTES * 60_000);
  const key = await keys.issue({ ...grant, accountId, expiresAt, subject: claims.sub });
  await audit.record({
    accountId,
    keyId: key.id,
    holder: key.holder,
    action: 'session.begin',
    subject: claims.sub,
  });
  return key;
}

export async function endSession({ keys }: Stores, { keyId, expiresAt }: Caller): Promise<void> {
  if (expiresAt === null)
    throw new Problem('conflict', 'This key is not from a sign-in. An admin can revoke it.');
  await keys.revoke(keyId);
}
