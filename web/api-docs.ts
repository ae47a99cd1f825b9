import swaggerUi from 'swagger-ui-dist/swagger-ui-es-bundle.js';
import 'swagger-ui-dist/swagger-ui.css';

swaggerUi({ dom_id: '#root', url: '/openapi.json', validatorUrl: null, deepLinking: true });
