import type { Route } from '../http/route.js';
import { termRoute } from './term-route.js';

export const knowledgeRoutes: Route[] = [termRoute];
