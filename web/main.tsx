import { createRoot } from 'react-dom/client';
import { createHashRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { ROUTES } from './app/routes.js';
import './styles/base.css';
import './styles/components.css';
import './styles/screens.css';
import './styles/report.css';

// In a transition, a checkbox that the URL controls would flick back until the new screen is ready.
createRoot(document.getElementById('root')!).render(
  <RouterProvider router={createHashRouter(ROUTES)} useTransitions={false} />,
);
