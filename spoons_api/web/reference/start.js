SwaggerUIBundle({ url: '/openapi.yaml', dom_id: '#reference', validatorUrl: null, tryItOutEnabled: true, deepLinking: true });
