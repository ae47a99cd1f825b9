import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { demoHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import {
  dialog,
  expectUsable,
  follow,
  MARKUP,
  named,
  openBrowser,
  page,
  press,
  sees,
  seesRefusal,
} from './browser.js';

const PEOPLE = {
  analyst: { name: 'Demo analyst', groups: ['genetics'] },
  manager: { name: MARKUP, groups: ['consultants', 'managers'] },
  porter: { name: 'Demo porter', groups: ['porters'] },
};

const server = createServer();
let service, api, atTheKeyboard;

/** A real provider, whose login page lets in whoever is `atTheKeyboard`. */
function serveProvider(issuer, workbench) {
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'varloom', client_secret: 'secret', redirect_uris: [`${workbench}/`] }],
    claims: { profile: ['name', 'groups'] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...PEOPLE[sub] }) }),
  });
  const protocol = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url.startsWith('/interaction/')) return protocol(request, response);
    const grant = new provider.Grant({ accountId: atTheKeyboard, clientId: 'varloom' });
    grant.addOIDCScope('openid profile');
    const result = { login: { accountId: atTheKeyboard }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
}

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const env = {
    VARLOOM_OIDC_ISSUER: issuer,
    VARLOOM_OIDC_CLIENT_ID: 'varloom',
    VARLOOM_OIDC_CLIENT_SECRET: 'secret',
    VARLOOM_OIDC_ACCOUNT: 'lab',
    VARLOOM_OIDC_ANALYST_GROUPS: 'genetics',
    VARLOOM_OIDC_REVIEWER_GROUPS: 'consultants',
    VARLOOM_OIDC_ADMIN_GROUPS: 'managers',
  };
  service = await startService({ bundlesFrom: await demoHome(), env });
  ({ api } = service);
  serveProvider(issuer, service.url);
  await openBrowser(api, issuer);
  await page.goto(service.url);
});
afterAll(() => server.close());

async function signInAs(person) {
  atTheKeyboard = person;
  await page.context().clearCookies();
  await press("Sign in with your organisation's account");
}

it('refuses someone who is in none of the groups', async () => {
  await expectUsable();
  await signInAs('porter');
  await seesRefusal(403, /group/);
});

it("gives an analyst no reviewer's or admin's rights, and ends the session on signing out", async () => {
  await signInAs('analyst');
  await sees(/^Demo analyst · lab$/);
  expect(await named('link', 'Admin').count()).toBe(0);
  const headers = {
    Authorization: `Bearer ${await page.evaluate(() => globalThis.sessionStorage.getItem('varloom.key'))}`,
  };
  const statusOf = async (path) => (await fetch(`${service.url}${path}`, { headers })).status;
  expect([await statusOf('/cases'), await statusOf('/api/keys')]).toEqual([200, 403]);
  await press('Sign out');
  await expect.poll(() => statusOf('/cases')).toBe(401);
});

it('lets an admin make and revoke a key, and set the letterhead', async () => {
  await signInAs('manager');
  await sees('may sign off');
  await follow('Admin');
  await follow('Keys');
  await press('New key');
  await dialog().getByLabel('Holder').fill('Pipeline');
  await press('Make the key');
  const headers = { Authorization: `Bearer ${await page.getByLabel('The key').inputValue()}` };
  const status = async () => (await fetch(`${service.url}/cases`, { headers })).status;
  expect(await status()).toBe(200);
  await page.keyboard.press('Escape');
  await expectUsable();
  await press('Revoke', named('row', /Pipeline/));
  await press(/^Revoke/, dialog());
  await expect.poll(status).toBe(401);

  await follow('Settings');
  await page.getByLabel("Laboratory's name").fill('Demo Genetics');
  await press('Save the settings');
  await sees(/^Saved$/);
  await expectUsable();
  expect((await api.get('/api/account/settings')).body.laboratory_name).toBe('Demo Genetics');
  await follow('Audit');
  await expectUsable();
});
