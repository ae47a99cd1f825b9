import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ROUTES } from '../../api/routes.js';
import { ALL_SETTINGS } from '../../cli/configuration.js';
import { PACKAGE_ROOT } from '../../common/paths.js';

const pages = [
  'README.md',
  ...readdirSync(join(PACKAGE_ROOT, 'docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];
const read = (page) => readFileSync(join(PACKAGE_ROOT, page), 'utf8');

const INTRODUCTION = `# Configuration

Settings are environment variables. \`serve\`, \`api\`, \`worker\` and \`doctor\` check all of them at start and name any that is
wrong. An empty variable counts as unset. Sizes are in bytes.

<!-- Made from the settings' schemas. After changing one, run: npx vitest run test/project/docs.test.ts --update -->

| variable | default | meaning |
|---|---|---|
`;

it('the configuration table is that of the schemas', async () => {
  const rows = Object.entries(ALL_SETTINGS.shape).map(([name, schema]) => {
    const [meaning, worded] = schema.description.split(/ Default: /);
    const value = String(schema.safeParse(undefined).data ?? '');
    return `| \`${name}\` | ${worded?.replace(/\.$/, '') ?? (value && `\`${value}\``)} | ${meaning} |\n`;
  });
  await expect(INTRODUCTION + rows.join('')).toMatchFileSnapshot(join(PACKAGE_ROOT, 'docs/configuration.md'));
});

it('every route is in the manual', () => {
  const manual = pages.map(read).join('\n');
  expect(
    ROUTES.map(({ path }) => path.replace(/:(\w+)/g, '{$1}')).filter((path) => !manual.includes(path)),
  ).toEqual([]);
});

it.each(pages)('the links of %s lead somewhere', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(links.filter((target) => !existsSync(join(PACKAGE_ROOT, dirname(page), target)))).toEqual([]);
});
