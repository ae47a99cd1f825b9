import * as oidc from 'openid-client';
import { Problem } from '../../common/problem.js';
import type { SignInSettings } from './settings.js';

const TIMEOUT_SECONDS = 10;
const REDISCOVER_MS = 10 * 60_000;

export type Claims = Record<string, unknown> & { sub: string };

function asSignInProblem(error: unknown): Problem {
  const { name, message, cause } = error as Error;
  const isOutage =
    (name === 'TypeError' && cause !== undefined) || (error as oidc.ClientError).code === 'OAUTH_TIMEOUT';
  if (isOutage) {
    const reason = cause instanceof Error ? cause.message : message;
    return new Problem('unavailable', `The identity provider cannot be reached (${reason}).`, {
      cause: error,
    });
  }
  const said = error as Partial<oidc.ResponseBodyError>;
  const reason = said.error_description ?? said.error ?? (cause instanceof Error ? cause.message : message);
  return new Problem('sign_in_refused', `The sign-in did not succeed: ${reason}.`, { cause: error });
}

/**
 * The authorization code flow with PKCE. The browser keeps the code verifier, and the state and the nonce follow
 * from it, so any gateway can finish what another began, and only for the tab that began it.
 */
export class Provider {
  private discovered?: { configuration: oidc.Configuration; at: number };

  constructor(readonly settings: SignInSettings) {}

  async start(redirectUri: string): Promise<{ url: string; verifier: string }> {
    const verifier = oidc.randomPKCECodeVerifier();
    const challenge = await oidc.calculatePKCECodeChallenge(verifier);
    const url = oidc.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: redirectUri,
      scope: this.settings.VARLOOM_OIDC_SCOPE,
      code_challenge: challenge,
      code_challenge_method: 'S256',
      state: challenge,
      nonce: challenge,
      // On a shared computer, the provider may still remember whoever sat there before.
      prompt: 'login',
    });
    return { url: url.href, verifier };
  }

  /** Providers differ in whether the name and the groups are in the ID token or at the UserInfo endpoint. */
  async finish(callbackUrl: string, verifier: string): Promise<Claims> {
    const configuration = await this.configuration();
    const challenge = await oidc.calculatePKCECodeChallenge(verifier);
    const checks = { pkceCodeVerifier: verifier, expectedState: challenge, expectedNonce: challenge };
    try {
      const tokens = await oidc.authorizationCodeGrant(configuration, new URL(callbackUrl), checks);
      const claims = tokens.claims()!;
      const { VARLOOM_OIDC_NAME_CLAIM: name, VARLOOM_OIDC_GROUPS_CLAIM: groups } = this.settings;
      if ((name in claims && groups in claims) || !configuration.serverMetadata().userinfo_endpoint)
        return claims;
      return { ...(await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
    } catch (error) {
      throw asSignInProblem(error);
    }
  }

  private async configuration(): Promise<oidc.Configuration> {
    if (this.discovered && Date.now() - this.discovered.at < REDISCOVER_MS)
      return this.discovered.configuration;
    const { VARLOOM_OIDC_ISSUER, VARLOOM_OIDC_CLIENT_ID, VARLOOM_OIDC_CLIENT_SECRET: secret } = this.settings;
    const issuer = new URL(VARLOOM_OIDC_ISSUER);
    const authentication = secret ? oidc.ClientSecretBasic(secret) : oidc.None();
    const execute = [
      oidc.enableNonRepudiationChecks,
      ...(issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
    ];
    const configuration = await oidc
      .discovery(issuer, VARLOOM_OIDC_CLIENT_ID, undefined, authentication, {
        execute,
        timeout: TIMEOUT_SECONDS,
      })
      .catch((error: unknown) => Promise.reject(asSignInProblem(error)));
    this.discovered = { configuration, at: Date.now() };
    return configuration;
  }
}
