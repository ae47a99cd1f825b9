import { z } from 'zod';
import { Problem } from '../../common/problem.js';
import { commaList, readSettings, wholeNumber } from '../../common/settings.js';

const HTTPS_OR_LOOPBACK = /^(https:\/\/|http:\/\/(127\.0\.0\.1|localhost)(:\d+)?(\/|$))/;

export const signInSettings = z.object({
  VARLOOM_OIDC_ISSUER: z
    .url()
    .regex(HTTPS_OR_LOOPBACK, 'expected an https:// address')
    .optional()
    .describe("The OpenID Connect provider's issuer address. It turns [sign-in](sign-in.md) on."),
  VARLOOM_OIDC_CLIENT_ID: z.string().optional().describe("Varloom's client id at the provider."),
  VARLOOM_OIDC_CLIENT_SECRET: z
    .string()
    .optional()
    .describe('Its secret. Default: none, for a public client.'),
  VARLOOM_OIDC_ACCOUNT: z.string().optional().describe('The account in which people who sign in work.'),
  VARLOOM_OIDC_SCOPE: z
    .string()
    .default('openid profile')
    .describe('The scopes to ask for, separated by spaces.'),
  VARLOOM_OIDC_NAME_CLAIM: z
    .string()
    .default('name')
    .describe('The claim with the name under which a person signs.'),
  VARLOOM_OIDC_GROUPS_CLAIM: z.string().default('groups').describe("The claim that lists a person's groups."),
  VARLOOM_OIDC_ANALYST_GROUPS: commaList().describe(
    'Comma-separated groups whose members may work on cases.',
  ),
  VARLOOM_OIDC_REVIEWER_GROUPS: commaList().describe('Groups whose members may also sign and issue reports.'),
  VARLOOM_OIDC_ADMIN_GROUPS: commaList().describe(
    'Groups whose members may also manage keys and settings, and erase cases.',
  ),
  VARLOOM_OIDC_SESSION_MINUTES: wholeNumber(600).describe('How long a sign-in lasts.'),
});

type Given = z.output<typeof signInSettings>;

export type SignInSettings = Given &
  Required<Pick<Given, 'VARLOOM_OIDC_ISSUER' | 'VARLOOM_OIDC_CLIENT_ID' | 'VARLOOM_OIDC_ACCOUNT'>>;

/** Null where there is no provider. */
export function readSignInSettings(env: NodeJS.ProcessEnv = process.env): SignInSettings | null {
  const given = readSettings(signInSettings, env);
  if (!given.VARLOOM_OIDC_ISSUER) return null;
  const groups = [
    ...given.VARLOOM_OIDC_ANALYST_GROUPS,
    ...given.VARLOOM_OIDC_REVIEWER_GROUPS,
    ...given.VARLOOM_OIDC_ADMIN_GROUPS,
  ];
  const missing = [
    !given.VARLOOM_OIDC_CLIENT_ID && 'VARLOOM_OIDC_CLIENT_ID',
    !given.VARLOOM_OIDC_ACCOUNT && 'VARLOOM_OIDC_ACCOUNT',
    groups.length === 0 && 'a list of groups such as VARLOOM_OIDC_ANALYST_GROUPS',
  ].filter(Boolean);
  if (missing.length === 0) return given as SignInSettings;
  throw new Problem(
    'invalid_configuration',
    `Invalid configuration. VARLOOM_OIDC_ISSUER also needs ${missing.join(', and ')}.`,
  );
}
