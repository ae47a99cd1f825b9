import type { CasePage } from '../../api/cases/schemas.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';

/** The key's holder, and the assignees of the newest cases. */
export function useAssignees(...others: (string | null | undefined)[]): string[] {
  const { holder } = useSession().account;
  const recent = useApi<CasePage>('/cases').data?.cases ?? [];
  const names = [holder, ...others, ...recent.map(({ assignee }) => assignee)];
  return [...new Set(names.flatMap((name) => name || []))];
}
