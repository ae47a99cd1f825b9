import type { IssuedKeyView } from '../../api/account/key-routes.js';
import type { StartedSignIn } from '../../api/sign-in/routes.js';
import { Connection } from '../../client/connection.js';

const BEGUN = 'varloom.sign-in';

const withoutKey = new Connection({ url: location.origin, apiKey: '' });

export async function hasProvider(): Promise<boolean> {
  return (await withoutKey.json<{ openid_connect: boolean }>('GET', '/api/sign-in')).openid_connect;
}

export async function goToProvider(): Promise<void> {
  const { url, verifier } = await withoutKey.json<StartedSignIn>('POST', '/api/sign-in', {
    redirect_uri: `${location.origin}/`,
  });
  sessionStorage.setItem(BEGUN, JSON.stringify({ verifier, hash: location.hash }));
  location.assign(url);
}

/**
 * Where the provider has just sent the browser back, returns to the page that was asked for, and gives a function that
 * gets the key. It runs on loading, before the router reads the address.
 */
function takeProvidersAnswer(): (() => Promise<string>) | null {
  if (!new URLSearchParams(location.search).has('state')) return null;
  const callback_url = `${location.origin}/${location.search}`;
  const { verifier, hash = '' } = JSON.parse(sessionStorage.getItem(BEGUN) ?? '{}');
  sessionStorage.removeItem(BEGUN);
  history.replaceState(null, '', `/${hash}`);
  return async () => {
    if (!verifier) throw new Error('This sign-in began in another tab, or has been used. Sign in again.');
    return (await withoutKey.json<IssuedKeyView>('POST', '/api/session', { callback_url, verifier })).key;
  };
}

const answers = [takeProvidersAnswer()];

/** The key that the provider's answer is worth. It can be had once. */
export function keyFromProvider(): Promise<string> | undefined {
  return answers.pop()?.();
}
