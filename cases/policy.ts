import { z } from 'zod';
import { SettingsStore } from '../storage/accounts/settings-store.js';
import type { Queryable } from '../storage/database.js';

/** The choices in which laboratories differ. A new one is a field here and its default below. */
export const PolicySchema = z.strictObject({
  two_signers: z.boolean().describe('A report is issued only when two reviewers have signed each finding.'),
  clinvar_criteria: z
    .boolean()
    .describe(
      "False turns PP5 and BP6 off: ClinVar's record of a variant is shown and flagged, but sets no class.",
    ),
  laboratory_name: z
    .string()
    .trim()
    .min(1)
    .max(120)
    .nullable()
    .describe("Printed on every page of a report. Null stands for the account's name."),
  letterhead: z
    .array(z.string().trim().max(120))
    .max(6)
    .describe('Lines under the name on the first page, such as the address and accreditation.'),
  alert_webhook_url: z
    .url({ protocol: /^https?$/ })
    .max(2048)
    .nullable()
    .describe('Gets a signed POST for each alert that a reanalysis raises.'),
});

export type Policy = z.infer<typeof PolicySchema>;

export const DEFAULT_POLICY: Policy = {
  two_signers: false,
  clinvar_criteria: true,
  laboratory_name: null,
  letterhead: [],
  alert_webhook_url: null,
};

export async function readPolicy(database: Queryable, accountId: string): Promise<Policy> {
  return { ...DEFAULT_POLICY, ...(await new SettingsStore(database).read(accountId)) };
}

export async function changePolicy(
  database: Queryable,
  accountId: string,
  changes: Partial<Policy>,
): Promise<Policy> {
  await new SettingsStore(database).change(accountId, changes);
  return readPolicy(database, accountId);
}
