import { z } from 'zod';
import { Problem } from '../../common/problem.js';
import { requestCounter } from '../../storage/accounts/request-counter.js';
import { IssuedKeySchema, type IssuedKeyView } from '../account/key-routes.js';
import { ok, type Route, route, type RouteContext } from '../http/route.js';
import { Provider } from './provider.js';
import { beginSession, endSession } from './session.js';
import { readSignInSettings } from './settings.js';

const STEPS_PER_MINUTE = 600;

const webAddress = z.url({ protocol: /^https?$/ }).max(8000);
const StartedSchema = z.object({
  url: z.string().describe('Send the browser here.'),
  verifier: z.string().describe('Keep this until it comes back.'),
});

export type StartedSignIn = z.infer<typeof StartedSchema>;

let provider: Provider | undefined;

/** These routes need no key and ask the provider, so they are counted by the caller's address. */
async function providerFor({ services, request }: RouteContext): Promise<Provider> {
  const settings = readSignInSettings();
  if (!settings) throw new Problem('not_found', 'This server has no identity provider. Use an API key.');
  const { requests, msLeftInMinute } = await requestCounter(services.database)(`sign-in ${request.ip}`);
  if (requests > STEPS_PER_MINUTE)
    throw new Problem(
      'rate_limited',
      'There were too many sign-ins from this address. Try again in a minute.',
      {
        retryAfterSeconds: Math.ceil(msLeftInMinute / 1000),
      },
    );
  return (provider ??= new Provider(settings));
}

const tag = 'Account';

export const signInRoutes: Route[] = [
  route(
    {
      method: 'get',
      path: '/api/sign-in',
      tag,
      open: true,
      summary: 'Whether people can sign in by OpenID Connect',
      replies: { 200: z.object({ openid_connect: z.boolean() }) },
    },
    async () => ok({ openid_connect: readSignInSettings() !== null }),
  ),

  route(
    {
      method: 'post',
      path: '/api/sign-in',
      tag,
      open: true,
      summary: 'Begin a sign-in at the identity provider',
      body: z.strictObject({ redirect_uri: webAddress.describe('One that is registered at the provider.') }),
      replies: { 200: StartedSchema },
    },
    async (context) => ok(await (await providerFor(context)).start(context.body.redirect_uri)),
  ),

  route(
    {
      method: 'post',
      path: '/api/session',
      tag,
      open: true,
      summary: "Exchange the provider's answer for a key that expires",
      body: z.strictObject({
        callback_url: webAddress.describe(
          'The address to which the provider sent the browser, with its query.',
        ),
        verifier: z.string().min(43).max(128),
      }),
      replies: { 201: IssuedKeySchema },
    },
    async (context) => {
      const provider = await providerFor(context);
      const claims = await provider.finish(context.body.callback_url, context.body.verifier);
      const { id, secret } = await beginSession(context.services, claims, provider.settings);
      return { status: 201, body: { key_id: id, key: secret } satisfies IssuedKeyView };
    },
  ),

  route(
    {
      method: 'delete',
      path: '/api/session',
      tag,
      summary: 'Sign out',
      replies: { 204: null },
      audit: 'session.end',
    },
    async ({ services, caller }) => {
      await endSession(services, caller);
      return { status: 204 };
    },
  ),
];
