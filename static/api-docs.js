const main = document.getElementById("main");
SwaggerUIBundle({
  url: main.dataset.schema,
  domNode: main,
  deepLinking: true,
  docExpansion: "none",
  filter: true,
  tagsSorter: "alpha",
  defaultModelsExpandDepth: 0,
  // It would send the schema's address to another site.
  validatorUrl: null,
});
