import type { Route } from '../http/route.js';
import { panelImportRoute } from './panel-import-route.js';
import { reanalysisRoutes } from './reanalysis-routes.js';
import { savedRoutes } from './saved-routes.js';
import { svReviewRoutes } from '../reviews/structural-routes.js';

export const workbenchRoutes: Route[] = [
  ...reanalysisRoutes,
  ...svReviewRoutes,
  panelImportRoute,
  ...savedRoutes,
];
