// The OpenAPI document's paths begin at the service's root, which a proxy may have put under a prefix.
const root = new URL('..', document.currentScript.src).href;

SwaggerUIBundle({
  url: `${root}openapi.yaml`,
  dom_id: '#reference',
  validatorUrl: null,
  tryItOutEnabled: true,
  deepLinking: true,
  requestInterceptor(request) {
    if (!request.url.startsWith(root)) request.url = request.url.replace(`${location.origin}/`, root);
    return request;
  },
});
