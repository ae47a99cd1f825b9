import type { Case } from '../../cases/case.js';
import { findCase } from '../../cases/find-case.js';
import type { RouteContext } from '../http/route.js';

export function ownCase(
  { services, caller }: Pick<RouteContext, 'services' | 'caller'>,
  id: string,
): Promise<Case> {
  return findCase(services, caller.account.id, id);
}
