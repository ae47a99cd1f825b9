import { describe, expect, it } from 'vitest';
import { openApiDocument } from '../../api/http/openapi.js';
import { ROUTES } from '../../api/routes.js';
import { recorded, RELEASES } from './support.js';

/** Every route, parameter, field and enum value, each by its whole path. References and unions are looked through. */
function namesIn(document) {
  const [offered, demanded] = [new Set(), new Set()];
  const walk = (schema, at, within = []) => {
    if (typeof schema !== 'object' || schema === null || within.includes(schema)) return;
    const inner = (part, place = at) => walk(part, place, [...within, schema]);
    if (schema.$ref) return inner(document.components.schemas[schema.$ref.split('/').at(-1)]);
    for (const value of schema.enum ?? ('const' in schema ? [schema.const] : []))
      offered.add(`${at} = ${value}`);
    if ([schema.type].flat().includes('boolean') && !('const' in schema) && !schema.enum)
      for (const value of [true, false]) offered.add(`${at} = ${value}`);
    for (const [name, part] of Object.entries(schema.properties ?? {})) {
      offered.add(`${at}.${name}`);
      inner(part, `${at}.${name}`);
    }
    for (const part of [schema.anyOf, schema.oneOf, schema.allOf].flat()) inner(part);
    for (const part of [schema.items, schema.additionalProperties]) inner(part, `${at}[]`);
  };
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const [method, { parameters = [], requestBody, responses }] of Object.entries(operations)) {
      const route = `${method.toUpperCase()} ${path}`;
      offered.add(route);
      for (const { name, schema, required } of parameters) {
        offered.add(`${route} ?${name}`);
        if (required) demanded.add(`${route} ?${name}`);
        walk(schema, `${route} ?${name}`);
      }
      for (const { schema } of Object.values(requestBody?.content ?? {})) {
        walk(schema, `${route} body`);
        for (const name of schema.required ?? []) demanded.add(`${route} body.${name}`);
      }
      for (const [status, { content = {} }] of Object.entries(responses))
        for (const { schema } of Object.values(content)) walk(schema, `${route} ${status}`);
    }
  }
  return { offered, demanded };
}

function breaks(released, current) {
  const [then, now] = [released, current].map(namesIn);
  const isOfReleasedRoute = (name) => then.offered.has(name.split(' ', 2).join(' '));
  return [
    ...[...then.offered].filter((name) => !now.offered.has(name)).map((name) => `gone: ${name}`),
    ...[...now.demanded]
      .filter((name) => isOfReleasedRoute(name) && !then.demanded.has(name))
      .map((name) => `now required: ${name}`),
  ];
}

describe.each(RELEASES)('the API of release %s', (release) => {
  const released = recorded(release, 'openapi');

  it('keeps every route, field and enum value, and requires nothing more', () => {
    expect(breaks(released, JSON.parse(JSON.stringify(openApiDocument(ROUTES))))).toEqual([]);
  });

  it('would be seen to lose one', () => {
    const changed = structuredClone(released);
    delete changed.paths['/api/models'];
    delete changed.components.schemas.Account.properties.holder;
    changed.components.schemas.Account.properties.tier.enum = ['free', 'plus', 'pro'];
    expect(breaks(released, changed)).toEqual(
      expect.arrayContaining([
        'gone: GET /api/models',
        'gone: GET /api/account 200.holder',
        'gone: GET /api/account 200.tier = trial',
      ]),
    );
  });
});
