import { z } from 'zod';
import { requireReviewer } from '../../cases/roles.js';
import { flagParameter } from '../../common/parameters.js';
import { Problem } from '../../common/problem.js';
import { launchReanalysis } from '../../runtime/reanalysis-launcher.js';
import { ALERT_KINDS, AlertStore } from '../../storage/cases/alert-store.js';
import { requirePaidTier } from '../http/access.js';
import { ok, type Route, route } from '../http/route.js';
import { decodeCursor, encodeCursor } from '../variants/cursor.js';
import { pageParameters } from '../variants/filter-query.js';
import { text } from '../variants/row-schema.js';

export const AlertPageSchema = z.object({
  alerts: z.array(
    z.object({
      alert_id: z.string(),
      case_id: z.string(),
      case_name: z.string(),
      kind: z.enum(ALERT_KINDS),
      variant: z.string().describe('Empty for a failure.'),
      message: z.string(),
      created_at: z.string(),
      dismissed_at: text,
      dismissed_by: text,
    }),
  ),
  next_cursor: text,
});

export type AlertPage = z.infer<typeof AlertPageSchema>;

const tag = 'Reanalysis';

export const alertRoutes: Route[] = [
  route(
    {
      method: 'post',
      path: '/api/reanalysis',
      tag,
      summary: "Reanalyse the account's cases now, with the reference data that is installed",
      replies: { 202: z.object({ message: z.string() }) },
      audit: 'reanalysis.start',
    },
    async ({ services, caller }) => {
      requirePaidTier(caller, 'Reanalysis');
      await launchReanalysis(services, caller.account.id);
      return { status: 202, body: { message: 'Accepted. What needs a person will be at /api/alerts.' } };
    },
  ),
  route(
    {
      method: 'get',
      path: '/api/alerts',
      tag,
      summary: 'What reanalyses found that needs a person, oldest first',
      query: z.strictObject({
        case_id: z.string().max(100).optional(),
        dismissed: flagParameter,
        ...pageParameters,
      }),
      replies: { 200: AlertPageSchema },
      audit: 'alerts.list',
    },
    async ({ services, caller, query: { cursor, limit, case_id: caseId, dismissed = false } }) => {
      const wanted = { caseId, dismissed };
      const offset = decodeCursor(wanted, cursor, z.int().min(0)) ?? 0;
      const found = await new AlertStore(services.database).list(caller.account.id, {
        ...wanted,
        limit: limit + 1,
        offset,
      });
      return ok({
        alerts: found.slice(0, limit),
        next_cursor: found.length > limit ? encodeCursor(wanted, offset + limit) : null,
      });
    },
  ),
  route(
    {
      method: 'post',
      path: '/api/alerts/:id/dismiss',
      tag,
      summary: 'Take an alert off the work list for good',
      description: 'Needs a reviewer key.',
      params: z.object({ id: z.string().max(100) }),
      replies: { 204: null },
      audit: 'alerts.dismiss',
    },
    async ({ services, caller, params }) => {
      const holder = requireReviewer(caller, 'Dismissing an alert');
      if (await new AlertStore(services.database).dismiss(caller.account.id, params.id, holder))
        return { status: 204 };
      throw new Problem('not_found', 'This account has no alert with that id.');
    },
  ),
];
