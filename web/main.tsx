import { createRoot } from 'react-dom/client';
import { App } from './app/App.js';
import './styles/base.css';
import './styles/components.css';
import './styles/screens.css';
import './styles/report.css';

createRoot(document.getElementById('root')!).render(<App />);
