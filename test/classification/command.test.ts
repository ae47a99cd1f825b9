import { beforeAll, expect, it } from 'vitest';
import { toyHome } from '../support/bundles.js';
import { varloom } from '../support/cli.js';
import { clinvar, codon, GENOME } from './toy.js';

const VARIANT = codon(36, 'CGG');
let env;
beforeAll(
  async () =>
    (env = { VARLOOM_HOME: await toyHome({ ...GENOME, clinvar: clinvar([VARIANT, 'Pathogenic', 3]) }) }),
);

async function run(flags, ...lines) {
  const input = lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n');
  const { code, stdout, stderr } = await varloom(['classify', ...flags], { env, input });
  return {
    code,
    stderr,
    answers: stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

it('answers each line in order, with a result or a problem', async () => {
  const { code, answers, stderr } = await run(
    ['--type', 'acmg'],
    VARIANT,
    '{ broken',
    '',
    { variant_data: VARIANT, classification_type: 'amp' },
    { ...VARIANT, ref: 'AAAA' },
    { ...VARIANT, rsid: 'rs1' },
    { variant_data: { hgvs: 'TOY:c.106T>C' }, description: 'De novo.' },
  );
  expect(answers.map((answer) => answer.classification ?? `${answer.code} ${answer.line}`)).toEqual([
    'Pathogenic',
    'invalid_request 2',
    'Tier III',
    'ref_mismatch 5',
    'invalid_request 6',
    'Pathogenic',
  ]);
  expect(answers[0].variant_info).toMatchObject({ ...VARIANT, gene: 'TOY' });
  expect(answers[5].warnings.map((warning) => warning.code)).toContain('model_not_used');
  expect([code, stderr]).toEqual([0, expect.stringContaining('3 of 7 lines')]);
});

it("hides ClinVar's record by flag, and fails where a reference is missing", async () => {
  const { code, answers } = await run(['--type', 'acmg', '--no-clinvar-assertion'], VARIANT, {
    variant_data: VARIANT,
    assembly: 'GRCh37',
  });
  expect([code, answers[0].criteria_applied, answers[1].code]).toEqual([1, [], 'reference_not_installed']);
});
