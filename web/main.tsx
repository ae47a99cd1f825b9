import { createRoot } from 'react-dom/client';

createRoot(document.getElementById('root')!).render(<a href="/docs">Varloom API</a>);
